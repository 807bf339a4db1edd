// Barrett's reduction in doubles. Fused multiply-add makes every step but the quotient exact.
#pragma once

#include "ntt/reduce/quotient.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// A product t is held as h + l, with h the nearest double. h - round(h / q) q and l are both small integers.
struct Fma : BarrettStep {
  static constexpr const char* name = "fma";

  static constexpr bool prepare(Field& field) {
    field.product_cost = 6;
    field.narrow_cost = 4;
    field.reduce_cost = 3;
    return field.lane.word.is_float && field.q < power_of_two(50);
  }

  /// h and 1/q are each off by at most 2^-53 of themselves, so the quotient is off by under 1/2 and
  /// (2^-52 + 2^-100) t / q. The lane can round a quotient only below 2^51.
  static constexpr Range narrow_range(const Field& field, const Range& t) {
    const Int size = t.magnitude();
    if (size + (size >> 40) >= Int{field.q} << 51) return Range::unbounded();
    return Range::within(field.q / 2 + 1 + shift_up(size + shift_up(size, 48), 52));
  }
  static constexpr Range product_range(const Field& field, const Range& a) {
    return narrow_range(field, a * field.twiddles());
  }
  static constexpr Range reduce_range(const Field& field, const Range& x) { return narrow_range(field, x); }

  template <Range, class M, class Wide>
  static auto narrow(const M& m, const Wide& t) {
    return M::Lane::add(M::Lane::nearest_remainder(t.high, m.reciprocal, m.q), t.low);
  }
  template <Range A, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    return narrow<A>(m, M::Lane::mul_wide(a, w.part(0)));
  }
  template <Range, class M>
  static auto reduce(const M& m, const typename M::Reg& x) {
    return M::Lane::nearest_remainder(x, m.reciprocal, m.q);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
