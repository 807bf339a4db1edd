# Each feature with the others, by the checks of tests/api/features. The rings are short, so that they build quickly.
ntt_wide_tests_follow()

if(CMAKE_SIZEOF_VOID_P LESS 8)
  ntt_skip_test(crossed "the reference arithmetic needs __int128")
  return()
endif()
ntt_add_test(crossed SOURCES methods_test.cpp rings_test.cpp OPTIONS ${NTT_LEAN})
