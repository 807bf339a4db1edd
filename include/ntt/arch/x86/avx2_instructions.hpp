// The AVX2 and FMA instructions that no operator gives, by the names that g++ and clang share. The header of
// their intrinsics would double the time that the library takes to parse.
#pragma once

#include "ntt/config.hpp"

#ifdef NTT_HAS_X86_VECTORS
NTT_DETAIL_BEGIN

#define NTT_AVX2 NTT_TARGET("avx2,fma")

// NOLINTBEGIN(google-runtime-int): as the built-in functions have it
using YmmBits = Vector<long long, 4>;
using XmmBits = Vector<long long, 2>;
using StoredYmm NTT_ANYWHERE = YmmBits;
using StoredXmm NTT_ANYWHERE = XmmBits;
// NOLINTEND(google-runtime-int)

// Macros, since each function would cost compile time wherever it is inlined.
#define NTT_YMM_AS(Element, x) NTT_BIT_CAST(Vector<Element, 32 / sizeof(Element)>, x)
#define NTT_XMM_AS(Element, x) NTT_BIT_CAST(Vector<Element, 16 / sizeof(Element)>, x)

/// The bits that an instruction makes of two registers of such elements, and of an immediate if it has one.
#define NTT_YMM(name, Element, a, b, ...)                          \
  NTT_BIT_CAST(YmmBits, NTT_X86(name##256, NTT_YMM_AS(Element, a), \
                                NTT_YMM_AS(Element, b) __VA_OPT__(, ) __VA_ARGS__))

NTT_DETAIL_END
#endif
