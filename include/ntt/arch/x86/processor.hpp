// What the x86 processor at hand can run.
#pragma once

#include <cstdint>

#include "ntt/config.hpp"

#ifdef NTT_HAS_X86_VECTORS

// A spectrum's layout depends on the back end, so all files of a program must choose alike. A file built with
// NTT_NO_AVX512 defines this symbol, and every other file then keeps off AVX-512 too.
#ifdef NTT_NO_AVX512
extern "C" {
NTT_WEAK NTT_USED char ntt_without_avx512 = 1;  // NOLINT(misc-definitions-in-headers)
}
#else
extern "C" NTT_WEAK char ntt_without_avx512;
#endif

NTT_DETAIL_BEGIN

inline constexpr unsigned x86_examined = 1;
inline constexpr unsigned x86_avx2 = 2;    ///< with FMA
inline constexpr unsigned x86_avx512 = 4;  ///< F, BW, DQ and VL
inline constexpr unsigned x86_ifma = 8;
/// 512-bit code does not slow the rest of the program: from Ice Lake and Zen 4 on, which brought VBMI2.
inline constexpr unsigned x86_steady_clock = 16;

NTT_COLD inline unsigned examine_processor() {
  __builtin_cpu_init();  // the first use may come before the run-time library's own constructor
  // NOLINTBEGIN(readability-implicit-bool-conversion): an int for g++, and a bool for clang
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return x86_examined;
  unsigned features = x86_examined | x86_avx2;
  if (opaque(&ntt_without_avx512) != nullptr) return features;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    features |= x86_avx512;
    if (__builtin_cpu_supports("avx512ifma")) features |= x86_ifma;
    if (__builtin_cpu_supports("avx512vbmi2")) features |= x86_steady_clock;
  }
  // NOLINTEND(readability-implicit-bool-conversion)
  return features;
}

/// Zero until it is first needed. Tests may put a poorer processor here.
inline unsigned x86_features = 0;

NTT_ALWAYS_INLINE inline bool has_features(unsigned wanted) {
  unsigned features = load_atomically(x86_features);
  if (features == 0) [[unlikely]] {
    features = examine_processor();
    store_atomically(x86_features, features);
  }
  return (features & wanted) == wanted;
}

NTT_DETAIL_END
#endif
