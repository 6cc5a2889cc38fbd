cmake_minimum_required(VERSION 3.22)

file(STRINGS include/heaplab/heaplab.h version_line REGEX "define HEAPLAB_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(heaplab VERSION ${version} DESCRIPTION "A simulated heap for teaching garbage collection"
        LANGUAGES NONE)

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  unset(CMAKE_CXX_COMPILER CACHE)
  message(FATAL_ERROR "HeapLab needs a C++20 compiler. Install g++ (Debian, Ubuntu), gcc-c++ "
                      "(Fedora) or the Xcode command line tools.")
endif()
enable_language(C CXX)

option(HEAPLAB_BUILD_COMMAND "Build the heaplab command" ${PROJECT_IS_TOP_LEVEL})
option(HEAPLAB_BUILD_BENCH "Build the benchmarks (their peers need OCaml and Boehm GC)" OFF)
option(HEAPLAB_FUZZ "Build the libFuzzer targets, with Clang and HEAPLAB_SANITIZE=address" OFF)
option(HEAPLAB_UNITY_BUILD "Compile many files as one unit, so that headers are read once" ON)
set(HEAPLAB_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

# A host project that names no build type would otherwise get an unoptimised engine.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD ${HEAPLAB_UNITY_BUILD})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# GCC 12 reports overlaps that cannot happen inside std::string.
add_compile_options(-Wall -Wextra -Wshadow $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(HEAPLAB_SANITIZE)
  add_compile_options(-fsanitize=${HEAPLAB_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${HEAPLAB_SANITIZE})
endif()

include(GNUInstallDirs)

find_package(Boost 1.81 CONFIG QUIET)
if(NOT Boost_FOUND)
  message(FATAL_ERROR "HeapLab needs the headers of Boost 1.81 or later. Install libboost1.81-dev "
                      "(Debian 12), libboost-dev (Debian 13, Ubuntu 24.04), boost-devel (Fedora) "
                      "or boost (Homebrew).")
endif()

add_subdirectory(lib)
add_subdirectory(capi)
if(HEAPLAB_BUILD_COMMAND)
  add_subdirectory(tools/cli)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HEAPLAB_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()
