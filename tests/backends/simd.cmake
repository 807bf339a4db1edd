# Simd on each instruction set. Only NEON, where it is the default, is built with optimisation.
# NEON and SSE2 take every ring.
ntt_add_command_test(backends:simd_missing
  ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -Iinclude -DNTT_NO_XSIMD tests/backends/simd_missing.cpp)
set_tests_properties(backends:simd_missing PROPERTIES PASS_REGULAR_EXPRESSION "Simd needs x86-64 or AArch64")

if(NOT NTT_XSIMD_INCLUDE_DIR)
  ntt_skip_test(backends:simd "needs xsimd")
  return()
endif()

# A folder with xsimd alone, which keeps the host's other headers out of a cross build.
set(xsimd_only ${CMAKE_CURRENT_BINARY_DIR}/xsimd_only)
file(MAKE_DIRECTORY ${xsimd_only})
file(CREATE_LINK ${NTT_XSIMD_INCLUDE_DIR}/xsimd ${xsimd_only}/xsimd SYMBOLIC)

function(ntt_add_simd_backend name)
  ntt_add_backend(simd_${name} ARCH Simd BACKEND simd ${ARGN} OPTIONS -isystem${xsimd_only})
endfunction()

ntt_add_simd_backend(neon DEFAULT COMPILER aarch64-linux-gnu-g++ OPTIONS -static EMULATOR qemu-aarch64)
ntt_add_simd_backend(sse2 CPU sse2 OPTIONS -O0)
ntt_add_simd_backend(sse4 CPU sse4.1 OPTIONS -O0 -DNTT_FEW_RINGS -msse4.1)
ntt_add_simd_backend(avx2 CPU avx2 fma OPTIONS -O0 -DNTT_FEW_RINGS -mavx2 -mfma)
ntt_add_simd_backend(avx512 CPU avx512bw OPTIONS -O0 -DNTT_FEW_RINGS -mavx512bw)
ntt_add_simd_backend(emulated512 CPU avx2 fma OPTIONS -O0 -DNTT_FEW_RINGS -Wno-psabi -mavx2 -mfma -DNTT_SIMD_EMULATED)
