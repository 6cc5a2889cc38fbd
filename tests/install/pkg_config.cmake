include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(ENV{PKG_CONFIG_PATH} ${prefix}/${LIBDIR}/pkgconfig)
run(${PKG_CONFIG} --modversion heaplab)
expect_equal("${output}" ${VERSION})

run(${PKG_CONFIG} --cflags --libs heaplab)
separate_arguments(flags UNIX_COMMAND "${output}")
set(program ${SCRATCH}/pkg_config_consumer)
run(${C_COMPILER} -std=c99 -pedantic-errors -Wall -Wextra -Werror ${consumer_source}/linked_tool.c
    ${flags} -Wl,-rpath,${prefix}/${LIBDIR} -o ${program})
check_consumer(${program})
