// Montgomery's reduction, with R the size of the word. It is partial; the planner's folds make it full.
#pragma once

#include "ntt/reduce/quotient.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With m = t / q (mod R), t - m q is a multiple of R, and (t - m q) / R = t / R (mod q).
/// A table entry is w R, and beside it w R / q (mod R), so that m need not wait for t.
struct Montgomery : BarrettStep {
  static constexpr const char* name = "montgomery";

  static constexpr bool prepare(Field& field) {
    const LaneCosts& cost = field.lane.cost;
    const int halves = 2 * cost.mul_high + cost.mul_low + 1;
    field.parts = field.lane.short_twiddles ? 1 : 2;
    field.narrow_scale = 1;
    field.product_cost = (cost.montgomery != 0 ? cost.montgomery : halves) + (field.is_signed() ? 0 : 1);
    field.narrow_cost = field.product_cost - cost.mul_high + cost.halves;
    return BarrettStep::prepare(field) && field.q % 2 == 1;
  }

  static constexpr std::uint64_t factor(const Field& field, std::uint64_t q) {
    return pow_mod((q + 1) / 2, static_cast<std::uint64_t>(field.bits()), q);
  }

  static constexpr Encoded encode(const Field& field, std::uint64_t w, std::uint64_t q) {
    const Int scaled = field.twiddle(static_cast<std::uint64_t>((Int{w} << field.bits()) % q), q);
    return {{scaled, static_cast<std::uint64_t>(scaled) * inverse_mod_word(q)}};
  }

  /// Signed, |m| <= R/2, so the result is within q/2 of t/R. Unsigned, 0 <= m < R, and q is added.
  static constexpr Range narrow_range(const Field& field, const Range& t) {
    const int bits = field.bits();
    if (!field.is_signed()) return {0, field.below_q_plus((t.hi >> bits) + 1)};
    const Int half = Int{field.q} << (bits - 1);
    return {(t.lo - half) >> bits, shift_up(t.hi + half, bits)};
  }
  static constexpr Range product_range(const Field& field, const Range& a) {
    return narrow_range(field, a * field.twiddles());
  }

  template <Range, class M, class Wide>
  static auto narrow(const M& m, const Wide& t) {
    using L = typename M::Lane;
    if constexpr (L::model.short_twiddles) {
      return L::narrow_montgomery(t, m.inverse, m.q);
    } else if constexpr (L::model.cost.montgomery != 0) {
      return raise(m, L::cancel_low(t, L::mul_wide_low(t, m.inverse), m.q));
    } else {
      const auto multiple = L::mul_low(L::template bits<0>(t), m.inverse);
      return raise(m, L::subtract(L::template bits<L::model.word.bits>(t), L::mul_high(multiple, m.q)));
    }
  }

  template <Range, class M, class Twiddle>
  static auto multiply(const M& m, const typename M::Reg& a, const Twiddle& w) {
    using L = typename M::Lane;
    if constexpr (L::model.short_twiddles) {
      return L::mul_montgomery(a, w.part(0), m.inverse, m.q);
    } else if constexpr (L::model.cost.montgomery != 0) {
      return raise(m, L::cancel_low(L::mul_wide(a, w.part(0)), L::mul_wide(a, w.part(1)), m.q));
    } else {
      const auto multiple = L::mul_low(a, w.part(1));
      return raise(m, L::subtract(L::mul_high(a, w.part(0)), L::mul_high(multiple, m.q)));
    }
  }

 private:
  template <class M>
  static typename M::Reg raise(const M& m, const typename M::Reg& x) {
    if constexpr (M::field.is_signed()) {
      return x;
    } else {
      return M::Lane::add(x, m.q);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
