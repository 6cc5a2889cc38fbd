heaplab_add_test(explain_test
  SOURCES brute_force.cpp brute_force_test.cpp import_test.cpp report_test.cpp
          weak_explainer_test.cpp weak_heaps.cpp weak_textbook_test.cpp
  LIBRARIES heaplab_model heaplab_test_support)
target_compile_definitions(explain_test PRIVATE HEAPLAB_EXPLAIN_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

find_program(NODE node)
if(HEAPLAB_BUILD_COMMAND AND NODE)
  add_test(NAME node_programs COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/programs.test.mjs)
  set_tests_properties(node_programs PROPERTIES ENVIRONMENT HEAPLAB=$<TARGET_FILE:heaplab_command>)
endif()
