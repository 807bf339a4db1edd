// What the x86 processor at hand can run.
#pragma once

#include <cstdint>

#include "ntt/arch/x86/cpuid.hpp"

#ifdef NTT_HAS_X86_VECTORS

NTT_DETAIL_BEGIN

inline constexpr unsigned x86_examined = 1;
inline constexpr unsigned x86_avx2 = 2;    ///< with FMA
inline constexpr unsigned x86_avx512 = 4;  ///< F, BW, DQ and VL
inline constexpr unsigned x86_ifma = 8;
/// 512-bit code does not slow the rest of the program: from Ice Lake and Zen 4 on, which brought VBMI2.
inline constexpr unsigned x86_steady_clock = 16;

/// It asks the processor itself, since compilers' run-time libraries know only some makers.
NTT_COLD inline unsigned examine_processor() {
  constexpr unsigned fma_xgetbv_avx = 1U << 12 | 1U << 27 | 1U << 28;         // leaf 1, ecx
  constexpr unsigned avx2 = 1U << 5;                                          // leaf 7, ebx
  constexpr unsigned f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;  // the same
  constexpr unsigned ifma = 1U << 21;                                         // the same
  constexpr unsigned vbmi2 = 1U << 6;                                         // leaf 7, ecx
  constexpr unsigned ymm_state = 0x06;
  constexpr unsigned zmm_state = 0xe0;
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };

  if (read_cpuid(0).eax < 7 || !has(read_cpuid(1).ecx, fma_xgetbv_avx)) return x86_examined;
  const CpuidLeaf extended = read_cpuid(7);
  const unsigned saved = saved_registers();
  if (!has(saved, ymm_state) || !has(extended.ebx, avx2)) return x86_examined;
  if (!has(saved, zmm_state) || !has(extended.ebx, f_dq_bw_vl)) return x86_examined | x86_avx2;
  return x86_examined | x86_avx2 | x86_avx512 | (has(extended.ebx, ifma) ? x86_ifma : 0) |
         (has(extended.ecx, vbmi2) ? x86_steady_clock : 0);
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
