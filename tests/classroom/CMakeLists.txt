heaplab_add_test(classroom_test SOURCES operations_test.cpp LIBRARIES heaplab_test_support)
target_compile_definitions(classroom_test PRIVATE HEAPLAB_SHEETS="${CMAKE_CURRENT_SOURCE_DIR}/sheets.json")

# These start the command thousands of times, which the sanitizers make slow.
if(HEAPLAB_BUILD_COMMAND AND NOT HEAPLAB_SANITIZE)
  heaplab_add_python_test(classroom_commands)
endif()
