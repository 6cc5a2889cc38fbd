file(GLOB sources CONFIGURE_DEPENDS *.cpp)
heaplab_add_test(unit_test SOURCES ${sources} LIBRARIES heaplab_test_support)

if(HEAPLAB_BUILD_COMMAND AND NOT HEAPLAB_SANITIZE)
  heaplab_add_python_test(unit)
endif()
