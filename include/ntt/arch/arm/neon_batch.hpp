// The registers of the Simd back end on AArch64: xsimd's batches.
#pragma once

#include "ntt/config.hpp"

#if defined(NTT_HAS_SIMD) && defined(__aarch64__)
// xsimd uses names that <complex.h> and <windows.h> define as macros.
#pragma push_macro("I")
#pragma push_macro("min")
#pragma push_macro("max")
#undef I
#undef min
#undef max
#include <xsimd/xsimd.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")
#pragma pop_macro("I")

/// How an asm statement asks for a batch.
#define NTT_SIMD_OPERAND "+w"

NTT_DETAIL_BEGIN

template <class T>
using Batch = xsimd::batch<T, xsimd::neon64>;

template <class T>
NTT_ALWAYS_INLINE inline Batch<T> lesser(const Batch<T>& a, const Batch<T>& b) {
  return (xsimd::min)(a, b);
}

NTT_DETAIL_END
#endif
