# Each target is also a short seeded test. `tools/dev fuzz` runs them for longer.
file(GLOB labs ${PROJECT_SOURCE_DIR}/examples/*.lab)
set(request_seeds seeds/request.json)
set(lab_seeds seeds/everything.lab seeds/weak.lab seeds/request.json ${labs})
set(snapshot_seeds ../explain/tiny-snapshot.json)
set(model_seeds ${labs})  # any bytes spell a program

foreach(name request lab snapshot model)
  add_executable(fuzz_${name} ${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE heaplab_engine heaplab_boost_json heaplab_model)
  target_compile_options(fuzz_${name} PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

  set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds/${name})
  file(COPY ${${name}_seeds} DESTINATION ${seeds})
  file(GLOB inputs ${seeds}/*)
  list(JOIN inputs , inputs)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=3000 -timeout=60 -seed_inputs=${inputs}
           -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict)
endforeach()
