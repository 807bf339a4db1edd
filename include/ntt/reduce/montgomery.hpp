// Montgomery's reduction, with R the size of the word. It is partial; the planner's corrections make it full.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With m = t / q (mod R), t - m q is a multiple of R, and (t - m q) / R = t / R (mod q).
/// A table entry is w R, and beside it w R / q (mod R), so that m need not wait for t.
struct Montgomery : BarrettStep {
  static constexpr const char* name = "montgomery";
  static constexpr bool ignores_range = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    const VecCosts& cost = model.vec.cost;
    const int halves = 2 * cost.mul_high + cost.mul_low + 1;
    model.parts = model.vec.short_twiddles ? 1 : 2;
    model.wide_scale = 1;
    model.takes_whole_halves = true;
    model.product_cost = (cost.montgomery != 0 ? cost.montgomery : halves) + (model.is_signed() ? 0 : 1);
    model.reduce_wide_cost = model.product_cost - cost.mul_high + cost.halves;
    return BarrettStep::prepare(model) && model.q % 2 == 1;
  }

  static constexpr std::uint64_t factor(const ArithmeticModel& model, std::uint64_t q) {
    return pow_mod((q + 1) / 2, static_cast<std::uint64_t>(model.bits()), q);
  }

  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    const Int scaled = model.twiddle(static_cast<std::uint64_t>((Int{w} << model.bits()) % q), q);
    return {{scaled, static_cast<std::uint64_t>(scaled) * inverse_mod_word(q)}};
  }

  /// Signed, |m| <= R/2, so the result is within q/2 of t/R. Unsigned, 0 <= m < R, and q is added.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    const int bits = model.bits();
    if (!model.is_signed()) return {0, model.below_q_plus((t.hi >> bits) + 1)};
    const Int half = Int{model.q} << (bits - 1);
    return {(t.lo - half) >> bits, shift_up(t.hi + half, bits)};
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }

  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    using V = typename Math::Vec;
    if constexpr (V::model.short_twiddles) {
      return V::reduce_montgomery(t, math.inverse, math.q);
    } else if constexpr (fused<V>) {
      return raise(math, V::cancel_low(t, V::mul_wide_low(t, math.inverse), math.q));
    } else {
      const auto multiple = V::mul_low(V::template bits<0>(t), math.inverse);
      return raise(math, V::subtract(V::template bits<V::model.word.bits>(t), V::mul_high(multiple, math.q)));
    }
  }

  template <Range, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    using V = typename Math::Vec;
    if constexpr (V::model.short_twiddles) {
      return V::mul_montgomery(a, w.part(0), math.inverse, math.q);
    } else if constexpr (fused<V>) {
      return raise(math, V::cancel_low(V::mul_wide(a, w.part(0)), V::mul_wide(a, w.part(1)), math.q));
    } else {
      const auto multiple = V::mul_low(a, w.part(1));
      return raise(math, V::subtract(V::mul_high(a, w.part(0)), V::mul_high(multiple, math.q)));
    }
  }

 private:
  /// The vector subtracts whole wide values, so their low halves cancel by themselves.
  template <class V>
  static constexpr bool fused = requires(typename V::Reg x) { V::mul_wide_low(V::mul_wide(x, x), x); };

  template <class Math>
  static typename Math::Reg raise(const Math& math, const typename Math::Reg& x) {
    if constexpr (Math::model.is_signed()) {
      return x;
    } else {
      return Math::Vec::add(x, math.q);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
