file(GLOB sources CONFIGURE_DEPENDS *.cpp)
heaplab_add_test(cli_test SOURCES ${sources} LIBRARIES heaplab_boost_json)
add_dependencies(cli_test heaplab_command)
target_compile_definitions(cli_test PRIVATE
  HEAPLAB_COMMAND="$<TARGET_FILE:heaplab_command>"
  HEAPLAB_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_tests_properties(cli_test PROPERTIES LABELS cli TIMEOUT 300)
