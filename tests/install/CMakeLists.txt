# A sanitized library can only be loaded by a sanitized program, which a consumer is not.
if(HEAPLAB_SANITIZE)
  return()
endif()

find_package(PkgConfig REQUIRED)

# Never built: it gives clang-tidy and editors a compile command for the consumer.
file(GLOB consumers ${PROJECT_SOURCE_DIR}/examples/native/*.c)
add_library(install_consumer OBJECT EXCLUDE_FROM_ALL ${consumers})
target_link_libraries(install_consumer PRIVATE heaplab::heaplab)
set_target_properties(install_consumer PROPERTIES UNITY_BUILD OFF)

# Each check is a CMake script that works on the prefix which `install.prefix` leaves behind.
function(add_install_test name)
  add_test(NAME install.${name} COMMAND ${CMAKE_COMMAND}
    -DBUILD_DIR=${PROJECT_BINARY_DIR}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch
    -DBINDIR=${CMAKE_INSTALL_BINDIR}
    -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
    -DINCLUDEDIR=${CMAKE_INSTALL_INCLUDEDIR}
    -DVERSION=${PROJECT_VERSION}
    -DGENERATOR=${CMAKE_GENERATOR}
    -DC_COMPILER=${CMAKE_C_COMPILER}
    -DPKG_CONFIG=${PKG_CONFIG_EXECUTABLE}
    -DNM=${CMAKE_NM}
    -DREADELF=${CMAKE_READELF}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
  set_tests_properties(install.${name} PROPERTIES LABELS install ${ARGN})
endfunction()

add_install_test(prefix FIXTURES_SETUP installed)
add_install_test(add_subdirectory)
add_install_test(command FIXTURES_REQUIRED installed)
add_install_test(find_package FIXTURES_REQUIRED installed)
add_install_test(pkg_config FIXTURES_REQUIRED installed)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_install_test(abi FIXTURES_REQUIRED installed)
endif()
