cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

find_package(heaplab ${WANTED_VERSION} REQUIRED)

add_executable(consumer consumer.c)
set_target_properties(consumer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(consumer PRIVATE heaplab::heaplab)
