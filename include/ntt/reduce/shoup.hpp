// Shoup's product by a constant. It has no form for two variables, so those go by Montgomery.
#pragma once

#include "ntt/reduce/montgomery.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// A table entry is w, and beside it w 2^s / q. That gives the quotient of a w by q, nearly, and the
/// remainder then needs the low halves only. `multiply` and `reduce` work for an even q too.
struct Shoup : Montgomery {
  static constexpr const char* name = "shoup";

  static constexpr bool prepare(ArithmeticModel& model) {
    Montgomery::prepare(model);
    model.parts = 2;
    model.product_cost = estimate_cost(model) + 2 * model.vec.cost.mul_low + 1;
    return BarrettStep::prepare(model);
  }

  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    const Int centred = model.twiddle(w, q);
    return {{centred, scaled_ratio(centred, quotient_shift(model.vec), q, model.is_signed())}};
  }

  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return remainder_range(model, a, model.is_signed() ? 1 << 15 : 1 << 16);
  }
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    return model.q % 2 == 1 ? Montgomery::reduce_wide_range(model, t) : Range::unbounded();
  }

  template <Range, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    using V = typename Math::Vec;
    return product_difference<V>(a, w.part(0), estimate_quotient<V>(a, w.part(1)), math.q);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
