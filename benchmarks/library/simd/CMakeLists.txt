if(NOT NTT_XSIMD_INCLUDE_DIR OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  message(STATUS "ntt: skipping bench_simd: needs xsimd and x86-64")
  return()
endif()

ntt_add_benchmark(simd SOURCES simd.cpp LIBRARIES ntt_compare OPTIONS -march=x86-64-v3)
target_include_directories(bench_simd SYSTEM PRIVATE ${NTT_XSIMD_INCLUDE_DIR})
