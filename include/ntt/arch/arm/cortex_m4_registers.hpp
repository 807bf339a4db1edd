// What the Cortex-M4 vectors share: their models, and control over what is in which register.
#pragma once

#include "ntt/arch/scalar.hpp"

#if defined(__ARM_FEATURE_DSP) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)
#define NTT_CORTEX_M4
#endif

NTT_DETAIL_BEGIN

/// Of 14 free registers, a tile takes eight, and the rest hold a twiddle, constants and a pointer.
constexpr VecModel cortex_m4_model(WordType word) {
  if (word == word_type<std::int16_t>) {
    return {.word = word,
            .width = 2,
            .largest_tile = 16,
            .dot_terms = 2,
            .sums_wide = true,
            .has_middle = true,
            .in_order = true,
            .cost = {.mul_low = 3,
                     .mul_high = 3,
                     .cond_sub = 2,
                     .term = 5,
                     .halves = 1,
                     .memory = 3,
                     .montgomery = 7,
                     .plantard = 5,
                     .pace = 19,  // its base product and its CRT run out of registers
                     .toom_fifths = 9}};
  }
  if (word == word_type<std::int32_t>) {
    return {.word = word,
            .width = 1,
            .largest_tile = 16,
            .rounding_shift = 32,
            .short_block = 4,
            .sums_wide = true,
            .divides = true,
            .in_order = true,
            .short_twiddles = true,
            .cost = {.cond_sub = 2, .term = 5, .memory = 3, .montgomery = 3, .toom_fifths = 5}};
  }
  return scalar_model(word, 32, 64);
}

#ifdef NTT_CORTEX_M4

/// What kernel/in_order/driver.hpp asks of a vector. The floating-point registers, if any, are its spare
/// storage.
struct CortexM4Registers {
// Under -mgeneral-regs-only g++ still defines __ARM_FP, but no longer claims a fused multiply-add.
#if defined(__ARM_FP) && (defined(__clang__) || defined(__FP_FAST_FMAF))
#define NTT_MOVE "vmov %0, %1"
#define NTT_SPARE "t"
  using Spare = float;
  static constexpr int spares = 32;
#else
#define NTT_MOVE "mov %0, %1"
#define NTT_SPARE "r"
  using Spare = std::uint32_t;
  static constexpr int spares = 0;
#endif

  /// x is in a register here, and the compiler moves no instruction across.
  template <class T>
  static T in_register(T x) {
    asm volatile("" : : "r"(x));
    return x;
  }
  template <class T>
  static Spare park(T x) {
    Spare spare;
    asm volatile(NTT_MOVE : "=" NTT_SPARE(spare) : "r"(x));
    return spare;
  }
  template <class T>
  static T unpark(Spare spare) {
    T x;
    asm volatile(NTT_MOVE : "=r"(x) : NTT_SPARE(spare));
    return x;
  }
  /// Four aligned bytes.
  static Spare load_spare(const void* p) {
    using Aliased NTT_MAY_ALIAS = Spare;
    const Spare spare = *static_cast<const Aliased*>(p);
    asm volatile("" : : NTT_SPARE(spare));
    return spare;
  }
#undef NTT_MOVE
#undef NTT_SPARE
};

#endif

NTT_DETAIL_END
