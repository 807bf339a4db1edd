// Plantard's reduction on a vector whose fields share one integer. It is the quickest there, because it
// can absorb the carry that one field's product sends into the next.
#pragma once

#include "ntt/reduce/reducer.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With R = 2^32 and m = t / q (mod R), r = (m q - t) / R is -t / R (mod q). It is also the top word of
/// (m + e) q, for any error with 0 <= t + e q < R. Where m + e wraps, r changes by q, so it lies in [0, q).
///
/// A table entry is b / q (mod R), for b = -w R in [0, q), so m is a times the entry and t = a b. The error
/// has two sources: the neighbour's carry, at most its own a, and rounding m up to a multiple of 2^shift > q,
/// which keeps the two products by q apart.
struct PackedPlantard {
  static constexpr const char* name = "plantard";
  static constexpr bool ignores_range = true;

  /// Narrows the model's word to the operands that a product takes, so that the excess check keeps every
  /// value among them.
  static constexpr bool prepare(ArithmeticModel& model) {
    if (!model.vec.packed || !model.exact() || model.q % 2 == 0 || model.q >= 1 << 15) return false;
    const VecCosts& cost = model.vec.cost;
    model.packed = true;
    model.shift = bit_length(model.q);
    model.word = {0, room(model) / (2 * model.q - 1)};
    model.wide_scale = 1;
    model.product_cost = model.reduce_cost = cost.mul_low + cost.mul_high + 3;
    model.reduce_wide_cost = model.product_cost + cost.halves;
    return model.holds({0, 2 * model.q - 1});
  }

  static constexpr std::uint64_t factor(const ArithmeticModel&, std::uint64_t q) {
    return q - pow_mod((q + 1) / 2, 32, q);
  }
  static constexpr Encoded encode(const ArithmeticModel&, std::uint64_t w, std::uint64_t q) {
    return {{((q - w) << 32) % q * inverse_mod_word(q) & 0xffffffff, 0}};
  }

  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return model.holds(a) ? model.canonical() : Range::unbounded();
  }
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return product_range(model, x);
  }
  /// This also keeps a sum of products within its field.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    return Range{0, room(model)}.contains(t) ? model.canonical() : Range::unbounded();
  }

  template <Range, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return finish(math, Math::Vec::mul_low(a, w.part(0)));
  }
  template <Range, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    constexpr auto one = static_cast<typename Math::Word>(encode(Math::model, 1, Math::model.q).part[0]);
    return finish(math, Math::Vec::mul_low(x, one));
  }
  /// The carry of so large an operand would be too much, so each field has its own product.
  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    return finish(math, Math::Vec::mul_wide(t, math.inverse));
  }

 private:
  /// The most that t, and q times the carry, may add up to.
  static constexpr Int room(const ArithmeticModel& model) {
    return power_of_two(32) - 1 - (power_of_two(model.shift) - 1) * model.q;
  }

  template <class Math>
  static typename Math::Reg finish(const Math& math, const typename Math::Reg& quotient) {
    using V = typename Math::Vec;
    constexpr typename Math::Word low_bits = (1U << Math::model.shift) - 1;
    const auto rounded = V::bit_and(V::add(quotient, V::splat(low_bits)), V::splat(~low_bits));
    return V::template mul_top<Math::model.shift>(rounded, math.modulus);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
