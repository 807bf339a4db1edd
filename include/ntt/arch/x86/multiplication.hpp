// Products of integers on x86 vectors of any width, built from the few that the instruction set has.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Beside a vector's plain operations, `Base` brings these. A pair is two words, or one of 64 bits.
///
/// - mul_even(a, b): the 64-bit products of the even 32-bit halves, signed if the word is a signed 32-bit
/// one.
/// - odd(x): the odd 32-bit halves, in the even places. A factor may have them at hand.
/// - mul_high_16 and dot_16: the instructions that only 16-bit words have.
/// - add_pairs, subtract_pairs and shift_pairs<S>, which shifts left, or for S < 0 right.
/// - join(x, y): the even words of x and the odd words of y.
/// - funnel<S>(low, high): each word at bit S of the two.
/// - Where it `shuffles_freely`: mul_low on 64-bit words, and interleave_halves<H>(x, y), half H of each pair
/// of
///   x and of y in turn.
template <class Base>
struct X86Integers : Base {
  using Base::add, Base::subtract, Base::bit_and, Base::sign_mask, Base::mul_even, Base::odd;
  using typename Base::Reg;
  static constexpr int word_bits = Base::model.word.bits;

  /// Double-width values of the even and of the odd coefficients.
  struct Wide {
    Reg even;
    Reg odd;
  };

  static Reg mul_low(const Reg& a, const auto& b) {
    if constexpr (word_bits == 64 && !Base::model.shuffles_freely) {
      return add(mul_even(a, b), Base::template shift_pairs<32>(cross(a, b)));
    } else {
      return Base::mul_low(a, b);
    }
  }
  /// a b - c d, with one shift for all four cross terms.
  static Reg mul_subtract(const Reg& a, const auto& b, const Reg& c, const auto& d)
    requires(word_bits == 64 && !Base::model.shuffles_freely)
  {
    const Reg crosses = subtract(cross(a, b), cross(c, d));
    return add(subtract(mul_even(a, b), mul_even(c, d)), Base::template shift_pairs<32>(crosses));
  }

  static Reg mul_high(const Reg& a, const auto& b) {
    if constexpr (word_bits == 16) {
      return Base::mul_high_16(a, b);
    } else if constexpr (word_bits == 32) {
      return bits<32>(mul_wide(a, b));
    } else {
      const Reg inner = add(mul_even(odd(a), b), top(mul_even(a, b)));
      const Reg outer = add(mul_even(a, odd(b)), bit_and(inner, Base::splat(0xffffffff)));
      const Reg high = add(mul_even(odd(a), odd(b)), add(top(inner), top(outer)));
      if constexpr (!Base::model.word.is_signed) return high;
      return subtract(high, add(bit_and(sign_mask(a), b), bit_and(sign_mask(b), a)));
    }
  }
  /// Leaves out the carries from the low half, and so falls short by at most 2.
  static Reg mul_high_rough(const Reg& a, const auto& b) {
    return add(mul_even(odd(a), odd(b)), add(top(mul_even(odd(a), b)), top(mul_even(a, odd(b)))));
  }

  static auto mul_wide(const auto& a, const auto& b) {
    if constexpr (word_bits == 32) {
      return Wide{mul_even(a, b), mul_even(odd(a), odd(b))};
    } else {
      return Halves<Reg>{mul_low(a, b), mul_high(a, b)};
    }
  }
  /// Each pair of coefficients takes the first `dot_terms` products of a's pair with the same pair of
  /// `for_even`, and with that of `for_odd`.
  static Wide dot(const Reg& a, const Reg& for_even, const Reg& for_odd) {
    if constexpr (word_bits == 16) {
      return {Base::dot_16(a, for_even), Base::dot_16(a, for_odd)};
    } else {
      return {mul_even(a, for_even), mul_even(a, for_odd)};
    }
  }
  static Wide add_wide(const Wide& a, const Wide& b) {
    return {Base::pin(Base::add_pairs(a.even, b.even)), Base::pin(Base::add_pairs(a.odd, b.odd))};
  }

  template <int Shift>
  static Reg bits(const Wide& t) {
    if constexpr (Base::model.shuffles_freely && Shift % 32 == 0) {
      return Base::template interleave_halves<Shift / 32>(t.even, t.odd);
    } else if constexpr (Shift == 32) {
      return Base::join(odd(t.even), t.odd);  // shifts compete with products for their ports
    } else {
      return Base::join(Base::template shift_pairs<-Shift>(t.even),
                        Base::template shift_pairs<word_bits - Shift>(t.odd));
    }
  }
  template <int Shift>
  static Reg bits(const Halves<Reg>& t) {
    if constexpr (Shift % word_bits == 0) {
      return Shift == 0 ? t.low : t.high;
    } else {
      return Base::template funnel<Shift>(t.low, t.high);
    }
  }

  /// (t - m q) / 2^32, where m is the low half of `multiple`.
  static Reg cancel_low(const Wide& t, const Wide& multiple, const Reg& q) {
    const Wide product = mul_wide_low(multiple, q);
    return bits<32>(
        Wide{Base::subtract_pairs(t.even, product.even), Base::subtract_pairs(t.odd, product.odd)});
  }
  /// The low halves of t, times a constant.
  static Wide mul_wide_low(const Wide& t, const Reg& c) { return {mul_even(t.even, c), mul_even(t.odd, c)}; }

 private:
  static Reg top(const Reg& x) { return Base::template shift_pairs<-32>(x); }
  static Reg cross(const Reg& a, const auto& b) { return add(mul_even(odd(a), b), mul_even(a, odd(b))); }
};

NTT_KERNEL_END
NTT_DETAIL_END
