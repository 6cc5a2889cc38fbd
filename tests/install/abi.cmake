# The library has its SONAME, needs no Boost, and exports exactly the header's functions.
include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(library ${prefix}/${LIBDIR}/libheaplab.so)
string(REGEX MATCH "^[0-9]+" major ${VERSION})
run(${READELF} --dynamic ${library})
expect_match("${output}" "SONAME[^\n]*\\[libheaplab\\.so\\.${major}\\]")
if(output MATCHES "NEEDED[^\n]*boost")
  message(FATAL_ERROR "The library needs Boost at run time:\n${output}")
endif()

file(READ ${prefix}/${INCLUDEDIR}/heaplab/heaplab.h header)
string(REGEX MATCHALL "heaplab_[a-z0-9_]+\\(" declared "${header}")
list(TRANSFORM declared REPLACE "\\($" "")
list(REMOVE_DUPLICATES declared)
list(SORT declared)

run(${NM} --dynamic --defined-only --format=posix ${library})
string(REGEX REPLACE " [^\n]*" "" exported "${output}")
string(REPLACE "\n" ";" exported "${exported}")
list(SORT exported)
expect_equal("${exported}" "${declared}")
