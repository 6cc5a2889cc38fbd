include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(build ${SCRATCH}-subdirectory)
run(${CMAKE_COMMAND} -S ${consumer_source} -B ${build} -G ${GENERATOR}
    -DHEAPLAB_SOURCE=${CMAKE_CURRENT_LIST_DIR}/../..)
run(${CMAKE_COMMAND} --build ${build})
check_consumer(${build}/linked_tool)
