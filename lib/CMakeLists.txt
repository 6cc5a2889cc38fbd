# Boost.JSON is compiled in, so nothing that HeapLab installs needs Boost at run time.
add_library(heaplab_boost_json STATIC support/boost_json.cpp)
target_compile_definitions(heaplab_boost_json PUBLIC BOOST_JSON_NO_LIB BOOST_CONTAINER_NO_LIB)
target_link_libraries(heaplab_boost_json PUBLIC Boost::headers)

# The command escapes text for the terminal just as the engine does.
add_library(heaplab_text STATIC EXCLUDE_FROM_ALL support/text.cpp)
target_include_directories(heaplab_text PUBLIC .)
target_link_libraries(heaplab_text PUBLIC Boost::headers)

include(sources.cmake)
add_library(heaplab_engine OBJECT ${engine_sources})
set_target_properties(heaplab_engine PROPERTIES UNITY_BUILD_MODE GROUP)
target_include_directories(heaplab_engine PUBLIC .)
target_link_libraries(heaplab_engine PUBLIC heaplab_boost_json)

if(HEAPLAB_FUZZ)
  target_compile_options(heaplab_engine PRIVATE -fsanitize=fuzzer-no-link)
endif()
