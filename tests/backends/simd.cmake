# Simd on three instruction sets.
if(NOT NTT_XSIMD_INCLUDE_DIR)
  ntt_skip_test(backends:simd "needs xsimd")
  return()
endif()

# A folder with xsimd alone, which keeps the host's other headers out of a cross build.
set(xsimd_only ${CMAKE_CURRENT_BINARY_DIR}/xsimd_only)
file(MAKE_DIRECTORY ${xsimd_only})
file(CREATE_LINK ${NTT_XSIMD_INCLUDE_DIR}/xsimd ${xsimd_only}/xsimd SYMBOLIC)

function(ntt_add_simd_backend name)
  ntt_add_backend(simd_${name} ARCH Simd BACKEND simd ${ARGN} OPTIONS -O0 -DNTT_WITH_XSIMD -isystem${xsimd_only})
endfunction()

ntt_add_simd_backend(neon COMPILER aarch64-linux-gnu-g++ OPTIONS -static -DNTT_FEW_RINGS EMULATOR qemu-aarch64)
ntt_add_simd_backend(avx2 CPU avx2 fma OPTIONS -mavx2 -mfma)
ntt_add_simd_backend(avx512 CPU avx512bw OPTIONS -DNTT_FEW_RINGS -march=x86-64-v4)
