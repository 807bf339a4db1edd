// Reduction modulo the Fermat prime 2^16 + 1, as in listing 1.12 of Scott's "A note on the implementation of
// the Number Theoretic Transform".
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// 2^32 = 1, so a product folds into the sum of its two halves. 2^16 = -1, so that folds into its low 16 bits
/// less the rest. It leaves no factor. An unsigned word adds q: then a product below 2^32 q ends in [0, 2q).
struct Fermat : BarrettStep {
  static constexpr const char* name = "fermat";
  static constexpr bool ignores_range = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    if (model.q != 65537 || !model.exact() || !BarrettStep::prepare(model)) return false;
    if (model.bits() == 32) model.reduce_cost = 3;
    model.reduce_wide_cost = 8 + model.vec.cost.halves;
    model.product_cost = 8 + model.vec.cost.mul_high;
    return true;
  }

  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    const Range upper{t.lo >> 32, (t.hi >> 32) + digit};
    return model.holds(upper) ? folded_range(model, sum_of_halves(t)) : Range::unbounded();
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return model.bits() == 32 ? folded_range(model, x) : BarrettStep::reduce_range(model, x);
  }

  /// The sum of the halves may pass a word of 32 bits, so its low digit is added first, and carries.
  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    using V = typename Math::Vec;
    const auto mask = V::splat(digit);
    const auto first = V::add(V::bit_and(V::template bits<0>(t), mask), V::template bits<32>(t));
    const auto rest = V::add(V::bit_and(V::template bits<16>(t), mask), V::template shift_right<16>(first));
    return low_digit_less(math, first, rest);
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }
  template <Range X, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    if constexpr (Math::model.bits() == 32) {
      return low_digit_less(math, x, Math::Vec::template shift_right<16>(x));
    } else {
      return BarrettStep::reduce<X>(math, x);
    }
  }

 private:
  static constexpr int digit = 0xffff;

  static constexpr Range sum_of_halves(const Range& t) {
    const Int low = t.lo < 0 ? Int{0xffffffffU} : smaller(t.hi, Int{0xffffffffU});
    return {t.lo >> 32, (t.hi >> 32) + low};
  }
  static constexpr Range folded_range(const ArithmeticModel& model, const Range& x) {
    const Range folded{-(x.hi >> 16), digit - (x.lo >> 16)};
    if (model.is_signed()) return folded;
    return folded.lo + model.q >= 0 ? Range{0, folded.hi + model.q} : Range::unbounded();
  }

  /// The fold of a number, from its low bits and its bits from 16 up.
  template <class Math, class Reg>
  static auto low_digit_less(const Math& math, const Reg& low, const Reg& rest) {
    using V = typename Math::Vec;
    const Reg folded = V::subtract(V::bit_and(low, V::splat(digit)), rest);
    if constexpr (Math::model.is_signed()) {
      return folded;
    } else {
      return V::add(folded, math.q);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
