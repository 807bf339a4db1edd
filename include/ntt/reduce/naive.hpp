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

  template <Range, class M, class Wide>
  static auto reduce_wide(const M& m, const Wide& t) {
    return M::Vec::remainder(t, m.q);
  }
  template <Range A, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(m, M::Vec::mul_wide(a, w.part(0)));
  }
  template <Range X, class M>
  static auto reduce(const M& m, const typename M::Reg& x) {
    return reduce_wide<X>(m, M::Vec::mul_wide(x, M::Vec::splat(1)));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
