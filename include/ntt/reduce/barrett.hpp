// Barrett's reduction of a whole product, by one fixed reciprocal.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With R the size of the word, the quotient of t by q is nearly (t / 2^s) (R 2^s / q) / R.
/// s is the largest shift whose reciprocal fits the word, and t / 2^s must fit it too.
struct Barrett : BarrettStep {
  static constexpr const char* name = "barrett";
  static constexpr bool ignores_range = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    const VecCosts& cost = model.vec.cost;
    model.shift = bit_length(model.least - 1) - (model.is_signed() ? 2 : 1);
    model.reduce_wide_cost = cost.mul_high + cost.mul_low + cost.halves + 4;
    model.product_cost = model.reduce_wide_cost - cost.halves + cost.mul_high + cost.mul_low;
    return BarrettStep::prepare(model);
  }

  /// The estimate drops under 1 in its last shift and under 2^s / q in its first, and drifts with t.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    const Range top{t.lo >> model.shift, t.hi >> model.shift};
    if (!model.holds(top)) return Range::unbounded();
    const Int drift = shift_up((top.magnitude() + 1) * model.q, model.bits() + (model.is_signed() ? 1 : 0));
    return {model.is_signed() ? -drift : Int{0},
            drift + model.q + model.absolute({0, power_of_two(model.shift)}).hi};
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }

  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    using V = typename Math::Vec;
    const auto quotient = V::mul_high(V::template bits<Math::model.shift>(t), math.wide_reciprocal);
    return V::subtract(V::template bits<0>(t), V::mul_low(quotient, math.q));
  }

  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
