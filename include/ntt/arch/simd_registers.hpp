// What the vectors of the Simd back end share, on every instruction set.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "ntt/arch/vec.hpp"

#ifdef NTT_HAS_SIMD
#ifdef __aarch64__
#include "ntt/arch/arm/neon_batch.hpp"
#else
#include "ntt/arch/x86/x86_batch.hpp"
#endif

NTT_DETAIL_BEGIN

inline constexpr int simd_bytes = sizeof(Batch<std::uint32_t>);

NTT_KERNEL_BEGIN

/// The same bits, as words of another type.
template <class T, class From>
Batch<T> batch_of(const From& x) {
  return NTT_BIT_CAST(Batch<T>, x);
}

/// What the vectors of all words and instruction sets share. An integer register holds unsigned words, whose
/// arithmetic wraps.
template <class T, class Held = Unsigned<8 * sizeof(T)>>
struct SimdRegisters : PlainEntry {
  using Word = T;
  using Reg = Batch<Held>;
  static constexpr int word_bits = 8 * sizeof(T);
  static constexpr int width = simd_bytes / int{sizeof(T)};
  template <class Element>
  using Lanes = Vector<Element, std::size_t{width}>;

  template <class Stored>
  static Reg load(const Stored* p) {
    if constexpr (std::is_same_v<Stored, T> || std::is_same_v<Stored, Held>) {
      return Reg::load_unaligned(reinterpret_cast<const Held*>(p));
    } else {
      Lanes<Stored> stored;
      copy_memory(&stored, p, sizeof stored);
      return NTT_BIT_CAST(Reg, NTT_CONVERT_VECTOR(stored, Lanes<T>));
    }
  }
  template <class Stored>
  static void store(Stored* p, const Reg& x) {
    if constexpr (std::is_same_v<Stored, T> || std::is_same_v<Stored, Held>) {
      x.store_unaligned(reinterpret_cast<Held*>(p));
    } else {
      const auto stored = NTT_CONVERT_VECTOR(NTT_BIT_CAST(Lanes<T>, x), Lanes<Stored>);
      copy_memory(p, &stored, sizeof stored);
    }
  }
  static Reg splat(T x) { return Reg::broadcast(static_cast<Held>(x)); }

  static Reg add(const Reg& a, const Reg& b) { return a + b; }
  static Reg subtract(const Reg& a, const Reg& b) { return a - b; }
  static Reg mul_low(const Reg& a, const Reg& b) { return a * b; }
  static Reg bit_and(const Reg& a, const Reg& b) { return a & b; }

  template <int Shift, class As = T>
  static Reg shift_right(const Reg& x) {
    if constexpr (Shift == 0) return x;
    return batch_of<Held>(batch_of<As>(x) >> Shift);
  }
  static Reg shift_left(const Reg& x, int count) { return x << count; }
  static Reg shift_right_by(const Reg& x, int count) { return batch_of<Held>(batch_of<T>(x) >> count); }
  static Reg minimum(const Reg& a, const Reg& b) {
    const auto x = NTT_BIT_CAST(Lanes<T>, a);
    const auto y = NTT_BIT_CAST(Lanes<T>, b);
    return NTT_BIT_CAST(Reg, x < y ? x : y);
  }
  static Reg maximum(const Reg& a, const Reg& b) {
    const auto x = NTT_BIT_CAST(Lanes<T>, a);
    const auto y = NTT_BIT_CAST(Lanes<T>, b);
    return NTT_BIT_CAST(Reg, x > y ? x : y);
  }
  static Reg add_if_below(const Reg& x, const Reg& a, const Reg& b, const Reg& c) {
    return x + (NTT_BIT_CAST(Reg, NTT_BIT_CAST(Lanes<Held>, a) < NTT_BIT_CAST(Lanes<Held>, b)) & c);
  }
  static Reg sign_mask(const Reg& x) { return shift_right<word_bits - 1, Signed<word_bits>>(x); }

  /// Of the two candidates, a negative one is the greater when read as unsigned.
  static Reg cond_sub(const Reg& x, const Reg& c) { return lesser(x - c, x); }
  static Reg cond_add(const Reg& x, const Reg& c) { return lesser(x, x + c); }

  /// Stops the compiler from taking a value apart, or folding it into its users.
  static Reg pin(Reg x) {
    asm("" : NTT_SIMD_OPERAND(x.data));
    return x;
  }
  /// Computes a value here and now, so that its operands need not be spilled.
  static void in_order(Reg& x) { asm volatile("" : NTT_SIMD_OPERAND(x.data)); }

  /// By the compiler: xsimd 8 has no shuffle of two batches.
  template <Indices Picks>
  static Reg shuffle(const Reg& a, const Reg& b) {
    constexpr int grain = shuffle_grain(Picks, width, 8 / sizeof(T));
    // Compilers find x86's single instructions best when told of floats.
    using Element = std::conditional_t<grain * word_bits == 32, float, Unsigned<grain * word_bits>>;
    return pin(permute<Element, Picks>(a, b, std::make_integer_sequence<int, width / grain>{}));
  }

  template <class Element, Indices Picks, int... Place>
  static Reg permute(const Reg& a, const Reg& b, std::integer_sequence<int, Place...>) {
    using V = Vector<Element, sizeof...(Place)>;
    constexpr int grain = width / int{sizeof...(Place)};
    return NTT_BIT_CAST(Reg, NTT_SHUFFLE_VECTORS(NTT_BIT_CAST(V, a), NTT_BIT_CAST(V, b),
                                                 (Picks.from[Place * grain] / grain)...));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
#endif
