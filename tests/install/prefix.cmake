# Installs, then moves the prefix, so that any absolute path left in it breaks the other checks.
include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

file(REMOVE_RECURSE ${SCRATCH})
unset(ENV{DESTDIR})
run(${CMAKE_COMMAND} --install ${BUILD_DIR} --prefix ${SCRATCH}/original)
file(RENAME ${SCRATCH}/original ${prefix})
