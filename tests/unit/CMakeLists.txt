file(GLOB sources CONFIGURE_DEPENDS *.cpp)
heaplab_add_test(unit_test SOURCES ${sources} LIBRARIES heaplab_test_support)
