// Reduction by the % operator, as a baseline. VARIABLE TIME: the planner never takes it unless it is named.
#pragma once

#include "ntt/reduce/quotient.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

struct Naive : BarrettStep {
  static constexpr const char* name = "naive";

  /// `reduce` counts as free, so that % stands wherever it can.
  static constexpr bool prepare(Field& field) {
    field.product_cost = field.narrow_cost = field.bits();
    return field.lane.divides;
  }

  /// The remainder has the sign of the dividend.
  static constexpr Range reduce_range(const Field& field, const Range& x) {
    return x.lo < 0 ? Range::within(field.q - 1) : field.canonical();
  }
  static constexpr Range narrow_range(const Field& field, const Range& t) { return reduce_range(field, t); }
  static constexpr Range product_range(const Field& field, const Range& a) {
    return reduce_range(field, a * field.twiddles());
  }

  template <Range, class M, class Wide>
  static auto narrow(const M& m, const Wide& t) {
    return M::Lane::remainder(t, m.q);
  }
  template <Range A, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    return narrow<A>(m, M::Lane::mul_wide(a, w.part(0)));
  }
  template <Range X, class M>
  static auto reduce(const M& m, const typename M::Reg& x) {
    return narrow<X>(m, M::Lane::mul_wide(x, M::Lane::splat(1)));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
