find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(OCAMLOPT ocamlopt REQUIRED)
find_library(BOEHM_GC gc REQUIRED)

add_executable(bench_heaplab heaplab_bench.cpp requests.cpp)
target_link_libraries(bench_heaplab PRIVATE heaplab::heaplab heaplab_boost_json)

add_executable(bench_client clients/client.c)
target_link_libraries(bench_client PRIVATE heaplab::heaplab)

add_executable(bench_boehm boehm_peer.c)
target_link_libraries(bench_boehm PRIVATE ${BOEHM_GC})

# ocamlopt writes beside its input, so it gets a copy.
configure_file(ocaml_peer.ml ocaml_peer.ml COPYONLY)
add_custom_command(
  OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_ocaml
  COMMAND ${OCAMLOPT} -O3 -unsafe -inline 100 ocaml_peer.ml -o
          ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_ocaml
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/ocaml_peer.ml)

add_custom_target(bench_programs DEPENDS bench_heaplab bench_boehm
                                         ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_ocaml)
add_custom_target(
  bench
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/engine.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  DEPENDS bench_programs
  USES_TERMINAL)
