// Plantard's reduction on a lane whose fields share one integer. It is the only reducer there, because it
// can absorb the carry that one field's product sends into the next.
#pragma once

#include "ntt/reduce/field.hpp"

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

  /// Narrows the field's word to the operands that a product takes, so that the excess check keeps every
  /// value among them.
  static constexpr bool prepare(Field& field) {
    if (!field.lane.packed || !field.exact() || field.q % 2 == 0 || field.q >= 1 << 15) return false;
    const LaneCosts& cost = field.lane.cost;
    field.packed = true;
    field.shift = bit_length(field.q);
    field.word = {0, room(field) / (2 * field.q - 1)};
    field.narrow_scale = 1;
    field.product_cost = field.reduce_cost = cost.mul_low + cost.mul_high + 3;
    field.narrow_cost = field.product_cost + cost.halves;
    return field.holds({0, 2 * field.q - 1});
  }

  static constexpr std::uint64_t factor(const Field&, std::uint64_t q) {
    return q - pow_mod((q + 1) / 2, 32, q);
  }
  static constexpr Encoded encode(const Field&, std::uint64_t w, std::uint64_t q) {
    return {{((q - w) << 32) % q * inverse_mod_word(q) & 0xffffffff, 0}};
  }

  static constexpr Range product_range(const Field& field, const Range& a) {
    return field.holds(a) ? field.canonical() : Range::unbounded();
  }
  static constexpr Range reduce_range(const Field& field, const Range& x) { return product_range(field, x); }
  /// This also keeps a sum of products within its field.
  static constexpr Range narrow_range(const Field& field, const Range& t) {
    return Range{0, room(field)}.contains(t) ? field.canonical() : Range::unbounded();
  }

  template <Range, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    return finish(m, M::Lane::mul_low(a, w.part(0)));
  }
  template <Range, class M>
  static auto reduce(const M& m, const typename M::Reg& x) {
    constexpr auto one = static_cast<typename M::Word>(encode(M::field, 1, M::field.q).part[0]);
    return finish(m, M::Lane::mul_low(x, one));
  }
  /// The carry of so large an operand would be too much, so each field has its own product.
  template <Range, class M, class Wide>
  static auto narrow(const M& m, const Wide& t) {
    return finish(m, M::Lane::mul_wide(t, m.inverse));
  }

 private:
  /// The most that t, and q times the carry, may add up to.
  static constexpr Int room(const Field& field) {
    return power_of_two(32) - 1 - (power_of_two(field.shift) - 1) * field.q;
  }

  template <class M>
  static typename M::Reg finish(const M& m, const typename M::Reg& quotient) {
    using L = typename M::Lane;
    constexpr typename M::Word low_bits = (1U << M::field.shift) - 1;
    const auto rounded = L::bit_and(L::add(quotient, L::splat(low_bits)), L::splat(~low_bits));
    return L::template mul_top<M::field.shift>(rounded, m.modulus);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
