# The installed command runs a lab, on the library beside it and not the one in the build tree.
include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(command ${prefix}/${BINDIR}/heaplab)
file(WRITE ${SCRATCH}/garbage.lab "alloc 16\ncollect\n")
run(${command} run --json ${SCRATCH}/garbage.lab)
expect_equal("${output}" [=[["o1",["o1"]]]=])

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${command} RESOLVED_DEPENDENCIES_VAR library
     PRE_INCLUDE_REGEXES heaplab PRE_EXCLUDE_REGEXES .)
cmake_path(GET library PARENT_PATH directory)
file(REAL_PATH ${directory} actual)
file(REAL_PATH ${prefix}/${LIBDIR} expected)
expect_equal(${actual} ${expected})
