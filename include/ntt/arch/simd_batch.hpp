// The registers of the Simd back end: xsimd's batches, for the best instruction set that the flags allow.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "ntt/arch/vec.hpp"

#if __has_include(<xsimd/xsimd.hpp>) && !defined(NTT_NO_XSIMD) && \
    (defined(__x86_64__) || (defined(__AARCH64EL__) && defined(__ARM_NEON)))
#define NTT_HAS_SIMD 1

// xsimd takes longer to parse than all of this library, so a build for plain x86-64 leaves it out.
#if defined(__SSE4_1__) || defined(__aarch64__)
#include <xsimd/xsimd.hpp>
#endif

#if defined(__aarch64__)
#define NTT_SIMD_OPERAND "+w"
#elif defined(NTT_SIMD_EMULATED)
#define NTT_SIMD_OPERAND "+m"
#else
#define NTT_SIMD_OPERAND "+v"
#endif

NTT_DETAIL_BEGIN

#if defined(__SSE4_1__) || defined(__aarch64__)
#if defined(__aarch64__)
using SimdSet = xsimd::neon64;
#elif defined(NTT_SIMD_EMULATED)  // for tests: the width of AVX-512 on a processor without it
using SimdSet = xsimd::emulated<512>;
#elif defined(__AVX512BW__)
using SimdSet = xsimd::avx512bw;
#elif defined(__AVX2__)
using SimdSet = xsimd::avx2;
#else
using SimdSet = xsimd::sse4_1;
#endif
template <class T>
using Batch = xsimd::batch<T, SimdSet>;
#else
/// As much of an SSE2 batch as the vectors use.
template <class T>
struct Batch {
  using V = Vector<T, 16 / sizeof(T)>;
  V data;

  Batch() = default;
  Batch(V v) : data(v) {}  // NOLINT(google-explicit-constructor)

  static Batch broadcast(T x) { return {V{} + x}; }
  static Batch load_unaligned(const T* p) {
    Batch x;
    copy_memory(&x, p, sizeof x);
    return x;
  }
  void store_unaligned(T* p) const { copy_memory(p, &data, sizeof data); }

  friend Batch operator+(Batch a, Batch b) { return {a.data + b.data}; }
  friend Batch operator-(Batch a, Batch b) { return {a.data - b.data}; }
  friend Batch operator*(Batch a, Batch b) { return {a.data * b.data}; }
  friend Batch operator&(Batch a, Batch b) { return {a.data & b.data}; }
  friend Batch operator|(Batch a, Batch b) { return {a.data | b.data}; }
  friend Batch operator<<(Batch a, int shift) { return {a.data << shift}; }
  friend Batch operator>>(Batch a, int shift) { return {a.data >> shift}; }
  friend Batch min(Batch a, Batch b) { return {a.data < b.data ? a.data : b.data}; }
};
#endif

inline constexpr int simd_bytes = sizeof(Batch<std::uint32_t>);

/// The longest runs, of at most `most` lanes, that a shuffle keeps whole and aligned.
constexpr int shuffle_grain(const Indices& indices, int width, int most) {
  for (int grain = 1; grain < most; grain *= 2) {
    for (int i = 0; i < width; i += 2 * grain) {
      if (indices.from[i] % (2 * grain) != 0 || indices.from[i + grain] != indices.from[i] + grain)
        return grain;
    }
  }
  return most;
}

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
  static Reg sign_mask(const Reg& x) { return shift_right<word_bits - 1, Signed<word_bits>>(x); }

  /// Of the two candidates, a negative one is the greater when read as unsigned.
  static Reg cond_sub(const Reg& x, const Reg& c) { return min(x - c, x); }
  static Reg cond_add(const Reg& x, const Reg& c) { return min(x, x + c); }

  /// Stops the compiler from taking a value apart, or folding it into its users.
  static Reg pin(Reg x) {
    asm("" : NTT_SIMD_OPERAND(x.data));
    return x;
  }
  /// Computes a value here and now, so that its operands need not be spilled.
  static void in_order(Reg& x) { asm volatile("" : NTT_SIMD_OPERAND(x.data)); }

  /// xsimd 8 has no shuffle of two batches, and its zips differ from later versions'.
  template <Indices I>
  static Reg shuffle(const Reg& a, const Reg& b) {
    constexpr int grain = shuffle_grain(I, width, 8 / sizeof(T));
    // Compilers find x86's single instructions best when told of floats.
    using Element = std::conditional_t<grain * word_bits == 32, float, Unsigned<grain * word_bits>>;
    return pin(permute<Element, I>(a, b, std::make_integer_sequence<int, width / grain>{}));
  }

  template <class Element, Indices I, int... Place>
  static Reg permute(const Reg& a, const Reg& b, std::integer_sequence<int, Place...>) {
    using V = Vector<Element, sizeof...(Place)>;
    constexpr int grain = width / int{sizeof...(Place)};
    return NTT_BIT_CAST(
        Reg, NTT_SHUFFLE_VECTORS(NTT_BIT_CAST(V, a), NTT_BIT_CAST(V, b), (I.from[Place * grain] / grain)...));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
#endif
