cmake_minimum_required(VERSION 3.22)
project(course_tool LANGUAGES C)

set(HEAPLAB_SOURCE "" CACHE PATH "A clone of HeapLab to build, instead of an installed one")
if(HEAPLAB_SOURCE)
  add_subdirectory(${HEAPLAB_SOURCE} heaplab EXCLUDE_FROM_ALL)
else()
  find_package(heaplab REQUIRED)
endif()

add_executable(linked_tool linked_tool.c)
target_link_libraries(linked_tool PRIVATE heaplab::heaplab)

add_executable(loading_tool loading_tool.c)
target_link_libraries(loading_tool PRIVATE ${CMAKE_DL_LIBS})
