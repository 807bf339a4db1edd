// Barrett's reduction in doubles. Fused multiply-add makes every step but the quotient exact.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// A product t is held as h + l, with h the nearest double. h - round(h / q) q and l are both small integers.
struct Fma : BarrettStep {
  static constexpr const char* name = "fma";
  static constexpr bool ignores_range = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    model.product_cost = 6;
    model.reduce_wide_cost = 4;
    model.reduce_cost = 3;
    return model.vec.word.is_float && model.q < power_of_two(50);
  }

  /// h and 1/q are each off by at most 2^-53 of themselves, so the quotient is off by under 1/2 and
  /// (2^-52 + 2^-100) t / q. The vector can round a quotient only below 2^51.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    const Int size = t.magnitude();
    if (size + (size >> 40) >= Int{model.q} << 51) return Range::unbounded();
    return Range::within(model.q / 2 + 1 + shift_up(size + shift_up(size, 48), 52));
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return reduce_wide_range(model, x);
  }

  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    return Math::Vec::add(Math::Vec::nearest_remainder(t.high, math.reciprocal, math.q), t.low);
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }
  template <Range, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    return Math::Vec::nearest_remainder(x, math.reciprocal, math.q);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
