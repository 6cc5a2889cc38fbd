# The model must not link the engine: it is only useful as a second, separate reading of the rules.
add_library(heaplab_model STATIC
  model.cpp naive_collector.cpp naive_heap.cpp program_generator.cpp weak_moves.cpp)
target_include_directories(heaplab_model PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(heaplab_model PUBLIC heaplab_boost_json)

heaplab_add_test(differential_test
  SOURCES differential_test.cpp events_test.cpp situations.cpp trace_test.cpp
          weak_situations.cpp
  LIBRARIES heaplab_model heaplab_test_support)

# The long tests spend their time here.
target_compile_options(heaplab_model PRIVATE -O1)
target_compile_options(differential_test PRIVATE -O1)
