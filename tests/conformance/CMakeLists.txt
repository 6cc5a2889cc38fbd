heaplab_add_test(conformance_test
  SOURCES cases_test.cpp weak_growth_test.cpp
  LIBRARIES heaplab::heaplab heaplab_model heaplab_test_support)
target_compile_definitions(conformance_test
  PRIVATE HEAPLAB_CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases")

heaplab_add_test(c_abi_test
  SOURCES handle_test.cpp progress_test.cpp quota_test.cpp request_text_test.cpp run_lab_test.cpp
          scale_test.cpp signatures_test.cpp value_text_test.cpp
  LIBRARIES heaplab::heaplab heaplab_boost_json Threads::Threads)
