include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(build ${SCRATCH}/find_package)
run(${CMAKE_COMMAND} -S ${consumer_source} -B ${build} -G ${GENERATOR}
    -DCMAKE_C_COMPILER=${C_COMPILER} -DCMAKE_PREFIX_PATH=${prefix} -DWANTED_VERSION=${VERSION})
run(${CMAKE_COMMAND} --build ${build})
check_consumer(${build}/consumer)
