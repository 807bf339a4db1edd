// arch::Simd: a portable back end on xsimd's batches, as wide as the build's flags allow. It needs xsimd 8.
#pragma once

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

#include "ntt/arch/shuffle.hpp"
#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

/// Words of 16 and 32 bits. No portable product of wider ones beats scalar code.
constexpr VecModel simd_model(WordType word) {
  if (word.bits > 32) return {};
  const int high = word.bits == 16 ? 1 : 5;
  return {.word = word,
          .width = 8 * int{sizeof(xsimd::batch<std::uint32_t>)} / word.bits,
          .cost = {.mul_low = word.bits / 16, .mul_high = high, .term = high + 3}};
}

NTT_KERNEL_BEGIN

/// A register holds unsigned words, whose arithmetic wraps. What xsimd lacks goes by a loop over the lanes,
/// which compilers turn into vector code.
template <class T>
struct SimdVec : PlainEntry {
  using Word = T;
  using Held = std::make_unsigned_t<T>;
  using Reg = xsimd::batch<Held>;
  static constexpr VecModel model = simd_model(word_type<T>);
  static constexpr int word_bits = model.word.bits;
  static_assert(Reg::size == model.width);

  template <class Stored>
  static Reg load(const Stored* p) {
    Stored stored[Reg::size];
    Held words[Reg::size];
    copy_memory(stored, p, sizeof stored);
    for (std::size_t i = 0; i < Reg::size; ++i) words[i] = static_cast<Held>(ScalarVec<T>::load(stored + i));
    return Reg::load_unaligned(words);
  }
  template <class Stored>
  static void store(Stored* p, const Reg& x) {
    Held words[Reg::size];
    Stored stored[Reg::size];
    x.store_unaligned(words);
    for (std::size_t i = 0; i < Reg::size; ++i) ScalarVec<T>::store(stored + i, static_cast<T>(words[i]));
    copy_memory(p, stored, sizeof stored);
  }
  static Reg splat(T x) { return Reg(static_cast<Held>(x)); }
  static Reg broadcast(const T* p) { return splat(*p); }

  static Reg add(const Reg& a, const Reg& b) { return a + b; }
  static Reg subtract(const Reg& a, const Reg& b) { return a - b; }
  static Reg mul_low(const Reg& a, const Reg& b) { return a * b; }
  static Reg bit_and(const Reg& a, const Reg& b) { return a & b; }

  template <int Shift>
  static Reg shift_right(const Reg& x) {
    return shift_right_by(x, Shift);
  }
  static Reg shift_left(const Reg& x, int count) { return x << count; }
  static Reg shift_right_by(const Reg& x, int count) { return as<Held>(as<T>(x) >> count); }
  static Reg sign_mask(const Reg& x) { return as<Held>(as<Signed<word_bits>>(x) >> (word_bits - 1)); }
  static Reg minimum(const Reg& a, const Reg& b) { return as<Held>((xsimd::min)(as<T>(a), as<T>(b))); }
  static Reg maximum(const Reg& a, const Reg& b) { return as<Held>((xsimd::max)(as<T>(a), as<T>(b))); }
  static Reg add_if_below(const Reg& x, const Reg& a, const Reg& b, const Reg& c) {
    return x + (sign_mask((~a & b) | (~(a ^ b) & (a - b))) & c);
  }
  static Reg cond_add(const Reg& x, const Reg& c) { return x + (sign_mask(x) & c); }
  static Reg cond_sub(const Reg& x, const Reg& c) { return cond_add(x - c, c); }

  static Reg mul_high(const Reg& a, const Reg& b) {
    T left[Reg::size];
    T right[Reg::size];
    store(left, a);
    store(right, b);
    for (std::size_t i = 0; i < Reg::size; ++i) left[i] = ScalarVec<T>::mul_high(left[i], right[i]);
    return load(left);
  }
  static Halves<Reg> mul_wide(const Reg& a, const Reg& b) { return {a * b, mul_high(a, b)}; }
  template <int Shift>
  static Reg bits(const Halves<Reg>& t) {
    if constexpr (Shift % word_bits == 0) {
      return Shift == 0 ? t.low : t.high;
    } else {
      return t.low >> Shift | t.high << (word_bits - Shift);
    }
  }

  template <Indices Picks>
  static Reg shuffle(const Reg& a, const Reg& b) {
    return shuffled<T, Picks>(a, b);
  }

 private:
  template <class To, class From>
  static xsimd::batch<To> as(const xsimd::batch<From>& x) {
    return NTT_BIT_CAST(xsimd::batch<To>, x);
  }
};

NTT_KERNEL_END

struct SimdArch : ScalarArch {
  static constexpr const char* name = "simd";
  static constexpr bool partial = true;
  static constexpr bool follows_flags = true;

  template <class Word>
  using Vec = SimdVec<Word>;
  template <class Word>
  using Many = std::conditional_t<(sizeof(Word) <= 4), SimdVec<Word>, ScalarVec<Word>>;
  static constexpr VecModel vec_model(WordType word) { return simd_model(word); }
};

template <>
struct Option<arch::Simd> : ArchOption<SimdArch> {};

NTT_DETAIL_END
