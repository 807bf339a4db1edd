# Black-box tests of the public API. Most of the cost is in compiling rings, so most are built lean.

add_library(api_checks OBJECT checks.cpp)
ntt_strict(api_checks)
target_link_libraries(api_checks PUBLIC ntt_catch)
target_precompile_headers(api_checks REUSE_FROM precompiled)

ntt_add_test(api QUICK OPTIONS ${NTT_LEAN}
  SOURCES poly_test.cpp spectrum_test.cpp matrix_test.cpp buffers_test.cpp plan_test.cpp)
if(fmt_FOUND)
  target_sources(test_api PRIVATE format_test.cpp)
  target_link_libraries(test_api PRIVATE fmt::fmt)
else()
  ntt_skip_test(api:format "fmt is not installed")
endif()

ntt_add_test(lifetime QUICK SOURCES lifetime_test.cpp heap_test.cpp OPTIONS ${NTT_LEAN})

ntt_add_test(scheme_rings LIBRARIES api_checks OPTIONS ${NTT_LEAN}
  SOURCES vectors_test.cpp rings/standards.cpp rings/saber_lac.cpp rings/ntru.cpp)
ntt_add_test(methods LIBRARIES api_checks SOURCES rings/methods.cpp OPTIONS ${NTT_LEAN})

if(NTT_SANITIZE)
  ntt_skip_test(api:memory "the sanitizers change the stack and the allocator")
else()
  target_sources(test_scheme_rings PRIVATE allocation_test.cpp)
endif()

ntt_wide_tests_follow()

if(NOT NTT_SANITIZE)
  ntt_add_test(stack SOURCES stack_test.cpp)
  ntt_add_test(wiped SOURCES wiped_test.cpp traces.cpp)
endif()

ntt_add_test(rings LIBRARIES api_checks SOURCES rings/tiny.cpp rings/edges.cpp rings/friendly.cpp
  OPTIONS -O0 -DNTT_NO_AVX512)

set(shards 5)
ntt_add_test(sweep LIBRARIES api_checks)
foreach(shard RANGE 1 ${shards})
  add_library(sweep_${shard} OBJECT rings/sweep.cpp)
  ntt_strict(sweep_${shard})
  target_compile_options(sweep_${shard} PRIVATE -O0)
  target_compile_definitions(sweep_${shard} PRIVATE SHARD=${shard} SHARDS=${shards})
  target_link_libraries(sweep_${shard} PRIVATE ntt_support)
  target_link_libraries(test_sweep PRIVATE sweep_${shard})
endforeach()

# A ring that names no back end holds both. Without AVX2 the same programs run the scalar one.
ntt_add_nehalem_test(rings:without_avx2 test_rings)
