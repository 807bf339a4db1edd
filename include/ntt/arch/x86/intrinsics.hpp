// The AVX2 and FMA intrinsics. All of <immintrin.h> would double the time that the library takes to parse, so
// on the compiler versions that CI pins, this takes only the parts. They keep their own guards, so a program
// may still include the whole.
#pragma once

#include "ntt/config.hpp"

#ifdef NTT_HAS_X86_VECTORS
// clang-format off
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#if defined(__AVX512BW__) || defined(__apple_build_version__) || defined(__INTEL_LLVM_COMPILER)
#include <immintrin.h>
#elif defined(__clang__) && (__clang_major__ == 14 || __clang_major__ == 19) && !defined(__IMMINTRIN_H)
#include <smmintrin.h>
#define __IMMINTRIN_H
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
#undef __IMMINTRIN_H
#elif !defined(__clang__) && __GNUC__ == 12 && !defined(_IMMINTRIN_H_INCLUDED)
#include <smmintrin.h>
#define _IMMINTRIN_H_INCLUDED
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
#undef _IMMINTRIN_H_INCLUDED
#else
#include <immintrin.h>
#endif
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
// clang-format on
#endif
