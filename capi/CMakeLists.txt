add_library(heaplab SHARED heaplab.cpp)
add_library(heaplab::heaplab ALIAS heaplab)
target_include_directories(heaplab PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(heaplab PRIVATE heaplab_engine heaplab_boost_json)
set_target_properties(heaplab PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(heaplab PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

# Hidden visibility alone still exports instantiations of the standard library's templates.
if(APPLE)
  target_link_options(heaplab PRIVATE "LINKER:-exported_symbol,_heaplab_*")
elseif(UNIX)
  set(export_list ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(heaplab PRIVATE "LINKER:--version-script=${export_list}")
  set_target_properties(heaplab PROPERTIES LINK_DEPENDS ${export_list})
endif()

# One self-contained archive, which the Rust crate links.
add_library(heaplab_static STATIC EXCLUDE_FROM_ALL heaplab.cpp $<TARGET_OBJECTS:heaplab_boost_json>)
target_include_directories(heaplab_static PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(heaplab_static PRIVATE heaplab_engine heaplab_boost_json)

install(TARGETS heaplab EXPORT heaplab-targets)
install(FILES ${PROJECT_SOURCE_DIR}/include/heaplab/heaplab.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/heaplab)

# The library has no public dependencies, so its exported target is the whole CMake package.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/heaplab)
install(EXPORT heaplab-targets NAMESPACE heaplab:: FILE heaplabConfig.cmake
        DESTINATION ${package_dir})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(heaplabConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/heaplabConfigVersion.cmake DESTINATION ${package_dir})

# Paths in heaplab.pc start from the file itself, so they hold wherever the prefix is moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE pc_includedir)
configure_file(heaplab.pc.in heaplab.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/heaplab.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
