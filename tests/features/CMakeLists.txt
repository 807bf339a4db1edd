# Sums, views, symmetries and the less usual rings, each against schoolbook.
if(CMAKE_SIZEOF_VOID_P LESS 8)
  ntt_skip_test(features "the reference arithmetic needs __int128")
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ntt_add_test(features SOURCES ${sources} OPTIONS -O0)
# It defines a macro before it includes the library.
set_source_files_properties(promises_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
