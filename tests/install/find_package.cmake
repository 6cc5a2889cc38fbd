include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(build ${SCRATCH}/find_package)
run(${CMAKE_COMMAND} -S ${consumer_source} -B ${build} -G ${GENERATOR}
    -DCMAKE_C_COMPILER=${C_COMPILER} -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_C_STANDARD=99
    -DCMAKE_C_EXTENSIONS=OFF)
run(${CMAKE_COMMAND} --build ${build})
check_consumer(${build}/linked_tool)

file(GLOB library ${prefix}/${LIBDIR}/libheaplab.so ${prefix}/${LIBDIR}/libheaplab.dylib)
run(${build}/loading_tool ${library} "[[\"alloc\", 8], [\"collect\"]]")
expect_equal("${output}" "[\"o1\",[\"o1\"]]")
