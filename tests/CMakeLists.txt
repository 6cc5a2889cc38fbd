find_package(Threads REQUIRED)

# Test cases take longer to optimise than to run. The engine keeps its own options.
add_compile_options(-O0)

# Boost.Test is compiled in, so the headers of any Boost will do.
add_library(heaplab_test_main OBJECT main.cpp)
target_link_libraries(heaplab_test_main PUBLIC Boost::headers)
target_include_directories(heaplab_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# heaplab_add_test(<name> SOURCES <file>... [LIBRARIES <target>...])
#
# Builds a Boost.Test program as the target <name> and gives it to CTest under the same name. The
# sources include <boost/test/unit_test.hpp> and define test cases only; main() comes from here.
function(heaplab_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE heaplab_test_main ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# Makes a test of each test_*.py in the current folder. They find the command in the variable HEAPLAB.
function(heaplab_add_python_test name)
  find_package(Python3 3.10 REQUIRED)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    add_test(NAME ${name}.${stem}
             COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p ${file})
    set_tests_properties(${name}.${stem} PROPERTIES ENVIRONMENT HEAPLAB=$<TARGET_FILE:heaplab_command>)
  endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(conformance)
add_subdirectory(model)
add_subdirectory(unit)
add_subdirectory(explain)
add_subdirectory(textbook)
add_subdirectory(pictures)
add_subdirectory(classroom)
add_subdirectory(faults)
if(HEAPLAB_FUZZ)
  add_subdirectory(fuzz)
endif()
if(HEAPLAB_BUILD_COMMAND)
  add_subdirectory(cli)
  add_subdirectory(install)
endif()

# Never built: it gives clang-tidy a compile command for the sources that only the page uses.
file(GLOB page_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/playground/engine/*.cpp)
add_library(playground_host OBJECT EXCLUDE_FROM_ALL ${page_sources})
target_link_libraries(playground_host PRIVATE heaplab::heaplab heaplab_boost_json)
