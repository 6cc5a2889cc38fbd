add_library(heaplab_test_support STATIC checked_heap.cpp)
target_include_directories(heaplab_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(heaplab_test_support PUBLIC heaplab_engine heaplab_boost_json)
target_compile_options(heaplab_test_support PRIVATE -O1)  # it runs for every operation
