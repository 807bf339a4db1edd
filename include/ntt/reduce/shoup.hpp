// Shoup's product by a constant. It has no form for two variables, so those go by Montgomery.
#pragma once

#include "ntt/reduce/montgomery.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// A table entry is w, and beside it w 2^s / q. That gives the quotient of a w by q, nearly, and the
/// remainder then needs the low halves only. `multiply` and `reduce` work for an even q too.
struct Shoup : Montgomery {
  static constexpr const char* name = "shoup";

  static constexpr bool prepare(Field& field) {
    Montgomery::prepare(field);
    field.parts = 2;
    field.product_cost = estimate_cost(field) + 2 * field.lane.cost.mul_low + 1;
    return BarrettStep::prepare(field);
  }

  static constexpr Encoded encode(const Field& field, std::uint64_t w, std::uint64_t q) {
    const Int centred = field.twiddle(w, q);
    return {{centred, scaled_ratio(centred, quotient_shift(field.lane), q, field.is_signed())}};
  }

  static constexpr Range product_range(const Field& field, const Range& a) {
    return remainder_range(field, a, field.is_signed() ? 1 << 15 : 1 << 16);
  }
  static constexpr Range narrow_range(const Field& field, const Range& t) {
    return field.q % 2 == 1 ? Montgomery::narrow_range(field, t) : Range::unbounded();
  }

  template <Range, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    using L = typename M::Lane;
    const auto quotient = estimate_quotient<L>(a, w.part(1));
    if constexpr (requires { L::mul_subtract(a, w.part(0), quotient, m.q); }) {
      return L::mul_subtract(a, w.part(0), quotient, m.q);
    } else {
      return L::subtract(L::mul_low(a, w.part(0)), L::mul_low(quotient, m.q));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
