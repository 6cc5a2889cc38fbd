set(library_only "To build only the library, configure with -DHEAPLAB_BUILD_COMMAND=OFF.")

find_package(CLI11 2.1 CONFIG QUIET)
if(NOT CLI11_FOUND)
  message(FATAL_ERROR "The heaplab command needs CLI11 2.1 or later. Install libcli11-dev (Debian, "
                      "Ubuntu), cli11-devel (Fedora) or cli11 (Homebrew). ${library_only}")
endif()

find_path(LIBEDIT_INCLUDE_DIR histedit.h)
find_library(LIBEDIT_LIBRARY edit)
if(NOT LIBEDIT_INCLUDE_DIR OR NOT LIBEDIT_LIBRARY)
  message(FATAL_ERROR "The heaplab command needs libedit. Install libedit-dev (Debian, Ubuntu), "
                      "libedit-devel (Fedora) or libedit (Homebrew). ${library_only}")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(heaplab_command ${sources})
target_include_directories(heaplab_command SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIR})
target_link_libraries(heaplab_command PRIVATE
  heaplab::heaplab heaplab_text heaplab_boost_json CLI11::CLI11 ${LIBEDIT_LIBRARY})

# The installed command looks for its library relative to itself, wherever the prefix is moved.
if(APPLE)
  set(own_directory @loader_path)
else()
  set(own_directory $ORIGIN)
endif()
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE library_directory)
set_target_properties(heaplab_command PROPERTIES
  OUTPUT_NAME heaplab
  INSTALL_RPATH ${own_directory}/${library_directory})
install(TARGETS heaplab_command)
