// Reduction modulo a power of two. It has no transform: it serves coefficients and the last step of a lift.
#pragma once

#include "ntt/reduce/quotient.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

struct Mask : BarrettStep {
  static constexpr const char* name = "mask";

  static constexpr bool prepare(Field& field) {
    field.reduce_cost = field.narrow_cost = 1;
    field.product_cost = field.lane.cost.mul_low + 1;
    return is_power_of_two(field.q) && !field.lane.word.is_float;
  }

  static constexpr Range reduce_range(const Field& field, const Range&) { return field.canonical(); }
  static constexpr Range narrow_range(const Field& field, const Range&) { return field.canonical(); }
  static constexpr Range product_range(const Field& field, const Range&) { return field.canonical(); }

  template <Range, class M>
  static auto reduce(const M& m, const typename M::Reg& x) {
    return M::Lane::bit_and(x, M::Lane::splat(static_cast<typename M::Word>(m.modulus - 1)));
  }
  template <Range T, class M, class Wide>
  static auto narrow(const M& m, const Wide& t) {
    return reduce<T>(m, M::Lane::template bits<0>(t));
  }
  template <Range A, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    return reduce<A>(m, M::Lane::mul_low(a, w.part(0)));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
