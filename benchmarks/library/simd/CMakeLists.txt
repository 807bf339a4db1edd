if(NOT NTT_XSIMD_INCLUDE_DIR OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  message(STATUS "ntt: skipping bench_simd: needs xsimd and x86-64")
  return()
endif()

ntt_add_benchmark(simd SOURCES rows.cpp avx2.cpp avx512.cpp LIBRARIES ntt_compare)
target_include_directories(bench_simd SYSTEM PRIVATE ${NTT_XSIMD_INCLUDE_DIR})
set_source_files_properties(avx2.cpp PROPERTIES COMPILE_OPTIONS -march=x86-64-v3)
set_source_files_properties(avx512.cpp PROPERTIES COMPILE_OPTIONS -march=x86-64-v4)
