# What the overflow proof trusts, and the planner. Files with many rings build unoptimised, to save time.
if(CMAKE_SIZEOF_VOID_P LESS 8)
  ntt_skip_test(internals "the reference arithmetic needs __int128")
  return()
endif()
ntt_add_test(math QUICK SOURCES math_test.cpp bounds_test.cpp)
ntt_add_test(planner QUICK SOURCES planner_test.cpp papers_test.cpp)
ntt_add_test(effort SOURCES effort_test.cpp count_blocks.cpp OPTIONS -O0 -fno-inline)
set_source_files_properties(effort_test.cpp PROPERTIES COMPILE_OPTIONS -fsanitize-coverage=trace-pc)
ntt_add_test(reducers SOURCES reducer_test.cpp)
ntt_add_test(recipes SOURCES recipe_test.cpp)
ntt_add_test(ranges SOURCES kernel_test.cpp spread_test.cpp OPTIONS ${NTT_LEAN})

ntt_wide_tests_follow()

ntt_add_test(vecs SOURCES vec_test.cpp OPTIONS -O1 ${NTT_EVERY_BACK_END})
