heaplab_add_test(textbook_test
  SOURCES textbook_test.cpp
  LIBRARIES heaplab_model heaplab_test_support)
