# Sums, views, symmetries and the less usual rings, each against schoolbook.
if(CMAKE_SIZEOF_VOID_P LESS 8)
  ntt_skip_test(features "the reference arithmetic needs __int128")
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/(mlkem|fifty_bits)_test.cpp$")
ntt_add_test(features SOURCES ${sources} OPTIONS ${NTT_LEAN})
# It defines a macro before it includes the library.
set_source_files_properties(promises_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# These hold every back end, and run on each that this processor has.
ntt_add_test(dispatch SOURCES mlkem_test.cpp fifty_bits_test.cpp OPTIONS -O0 ${NTT_EVERY_BACK_END})

ntt_wide_tests_follow()

ntt_add_nehalem_test(dispatch:without_avx2 test_dispatch "~[long]")
