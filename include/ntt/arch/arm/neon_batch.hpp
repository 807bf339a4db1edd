// The registers of the Simd back end on AArch64: xsimd's batches.
#pragma once

#include "ntt/config.hpp"

#if defined(NTT_HAS_SIMD) && defined(__aarch64__)
#include <xsimd/xsimd.hpp>

/// How an asm statement asks for a batch.
#define NTT_SIMD_OPERAND "+w"

NTT_DETAIL_BEGIN

template <class T>
using Batch = xsimd::batch<T, xsimd::neon64>;

NTT_DETAIL_END
#endif
