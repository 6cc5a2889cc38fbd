heaplab_add_test(threads_test SOURCES threads_test.cpp LIBRARIES heaplab_engine heaplab_boost_json Threads::Threads)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  heaplab_add_test(faults_test SOURCES faults_test.cpp quotas_test.cpp failing_host.cpp
                   LIBRARIES heaplab_test_support)
  target_link_options(faults_test PRIVATE LINKER:--wrap=realloc)
  target_compile_definitions(faults_test PRIVATE
    HEAPLAB_TINY_SNAPSHOT="${PROJECT_SOURCE_DIR}/tests/explain/tiny-snapshot.json")
endif()

# The sanitizers reserve more address space than these caps allow.
if(HEAPLAB_BUILD_COMMAND AND NOT HEAPLAB_SANITIZE)
  heaplab_add_python_test(limits)
endif()
