// Barrett's reduction of a whole product, by one fixed reciprocal.
#pragma once

#include "ntt/reduce/quotient.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With R the size of the word, the quotient of t by q is nearly (t / 2^s) (R 2^s / q) / R.
/// s is the largest shift whose reciprocal fits the word, and t / 2^s must fit it too.
struct Barrett : BarrettStep {
  static constexpr const char* name = "barrett";

  static constexpr bool prepare(Field& field) {
    const LaneCosts& cost = field.lane.cost;
    field.shift = bit_length(field.least - 1) - (field.is_signed() ? 2 : 1);
    field.narrow_cost = cost.mul_high + cost.mul_low + cost.halves + 4;
    field.product_cost = field.narrow_cost - cost.halves + cost.mul_high + cost.mul_low;
    return BarrettStep::prepare(field);
  }

  /// The estimate drops under 1 in its last shift and under 2^s / q in its first, and drifts with t.
  static constexpr Range narrow_range(const Field& field, const Range& t) {
    const Range top{t.lo >> field.shift, t.hi >> field.shift};
    if (!field.holds(top)) return Range::unbounded();
    const Int drift = shift_up((top.magnitude() + 1) * field.q, field.bits() + (field.is_signed() ? 1 : 0));
    return {field.is_signed() ? -drift : Int{0},
            drift + field.q + field.absolute({0, power_of_two(field.shift)}).hi};
  }
  static constexpr Range product_range(const Field& field, const Range& a) {
    return narrow_range(field, a * field.twiddles());
  }

  template <Range, class M, class Wide>
  static auto narrow(const M& m, const Wide& t) {
    using L = typename M::Lane;
    const auto quotient = L::mul_high(L::template bits<M::field.shift>(t), m.wide_reciprocal);
    return L::subtract(L::template bits<0>(t), L::mul_low(quotient, m.q));
  }

  template <Range A, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    return narrow<A>(m, M::Lane::mul_wide(a, w.part(0)));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
