// Reduction by the % operator, as a baseline. VARIABLE TIME: the planner never takes it unless it is named.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

struct Naive : BarrettStep {
  static constexpr const char* name = "naive";

  /// `reduce` counts as free, so that % stands wherever it can.
  static constexpr bool prepare(ArithmeticModel& model) {
    model.product_cost = model.reduce_wide_cost = model.bits();
    return model.vec.divides;
  }

  /// The remainder has the sign of the dividend.
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return x.lo < 0 ? Range::within(model.q - 1) : model.canonical();
  }
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    return reduce_range(model, t);
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_range(model, a * model.twiddles());
  }

  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    return Math::Vec::remainder(t, math.q);
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }
  template <Range X, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    return reduce_wide<X>(math, Math::Vec::mul_wide(x, Math::Vec::splat(1)));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
