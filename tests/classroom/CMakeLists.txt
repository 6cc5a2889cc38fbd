heaplab_add_test(classroom_test SOURCES operations_test.cpp LIBRARIES heaplab_test_support)
target_compile_definitions(classroom_test PRIVATE HEAPLAB_SHEETS="${CMAKE_CURRENT_SOURCE_DIR}/sheets.json")

if(HEAPLAB_BUILD_COMMAND)
  find_package(Python3 3.10 REQUIRED)
  add_test(NAME classroom_commands
           COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(classroom_commands PROPERTIES ENVIRONMENT HEAPLAB=$<TARGET_FILE:heaplab_command>)
endif()
