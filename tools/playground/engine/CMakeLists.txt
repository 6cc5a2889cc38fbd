# The engine as one WebAssembly module. `tools/dev playground` configures this with wasi.cmake.
cmake_minimum_required(VERSION 3.22)
project(heaplab_wasm LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

# Boost shares its folder with the host's C headers, which this compiler must not see.
find_path(BOOST_FOLDER boost/json.hpp PATHS /usr/local/include /usr/include REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${BOOST_FOLDER}/boost ${PROJECT_BINARY_DIR}/include/boost SYMBOLIC)

include(${root}/lib/sources.cmake)
add_executable(engine ${engine_sources} ${root}/lib/support/boost_json.cpp ${root}/capi/heaplab.cpp host.cpp)
set_target_properties(engine PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(engine PRIVATE ${root}/lib ${root}/include)
target_include_directories(engine SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_compile_options(engine PRIVATE -std=c++20 -O2 -Wall -Wextra -fno-exceptions -mbulk-memory
  -include ${PROJECT_SOURCE_DIR}/no_threads.hpp)
target_compile_definitions(engine PRIVATE
  NDEBUG BOOST_JSON_NO_LIB BOOST_CONTAINER_NO_LIB BOOST_DISABLE_THREADS)

set(exports malloc free heaplab_new heaplab_free heaplab_exec_json heaplab_run_lab heaplab_import
    heaplab_set_quota report_progress_to_host)
list(TRANSFORM exports PREPEND LINKER:--export=)
target_link_options(engine PRIVATE
  -mexec-model=reactor ${exports} LINKER:--strip-all LINKER:--stack-first LINKER:-z,stack-size=1048576)
