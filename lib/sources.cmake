# The engine's source files, as `engine_sources`. A unity build compiles each folder as one unit,
# so a name that is private to a file must still be unique in its folder.
file(GLOB engine_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/boost_json\\.cpp$")
foreach(source IN LISTS engine_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# Each of these holds a whole JSON parser, which takes as long to compile as a folder.
set(parser_sources protocol/json_request.cpp snapshot/v8_file.cpp)
list(TRANSFORM parser_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
set_source_files_properties(${parser_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
