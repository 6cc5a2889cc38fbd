cmake_minimum_required(VERSION 3.22)

set(prefix ${SCRATCH}/moved)
set(consumer_source ${CMAKE_CURRENT_LIST_DIR}/../../examples/native)
unset(ENV{LD_LIBRARY_PATH})

# Runs a command, which must succeed, and leaves what it printed in `output`.
function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(FATAL_ERROR "${command}\nended with ${status}:\n${out}\n${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

function(expect_equal actual expected)
  if(NOT actual STREQUAL expected)
    message(FATAL_ERROR "Expected: ${expected}\nActual:   ${actual}")
  endif()
endfunction()

function(expect_match text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Nothing matches ${pattern} in:\n${text}")
  endif()
endfunction()

function(check_consumer program)
  run(${program})
  expect_match("${output}" "\"correct\":true")
  expect_match("${output}" "\n\\[\\[\"o1\"\\]\\]$")
endfunction()
