// Barrett's reduction on a vector whose fields share one integer, as in section 4.2.2 of Weenink's thesis.
#pragma once

#include "ntt/reduce/reducer.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// The quotient of t by q is nearly (t / 2^first) reciprocal / 2^second. Each product fits its field, so one
/// multiplication serves both fields and nothing carries.
struct PackedBarrett {
  static constexpr const char* name = "barrett";

  /// Narrows the model's word to the operands whose products fit a field.
  static constexpr bool prepare(ArithmeticModel& model) {
    if (!model.vec.packed || !model.exact() || model.q % 2 == 0 || model.q >= 1 << 15) return false;
    const int multiplication = model.vec.cost.mul_low;
    model.packed = true;
    model.word = {0, field.hi / model.q};
    model.reduce_cost = 2 * multiplication + 3;
    model.reduce_wide_cost = model.reduce_cost + 2;
    model.product_cost = model.reduce_wide_cost + multiplication;
    return true;
  }

  static constexpr std::uint64_t factor(const ArithmeticModel&, std::uint64_t) { return 1; }
  static constexpr Encoded encode(const ArithmeticModel&, std::uint64_t w, std::uint64_t) { return {{w, 0}}; }

  /// The estimate drops under 1 in its second shift and under 2^first / q in its first, and drifts with t.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    if (!field.contains(t)) return Range::unbounded();
    const Estimate estimate = estimate_for(model, t);
    const int shift = estimate.first + estimate.second;
    const Int drift = shift_up(t.hi * (power_of_two(shift) - estimate.reciprocal * model.q), shift);
    return {0, drift + model.q + power_of_two(estimate.first) - 2};
  }
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return reduce_wide_range(model, x);
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }

  template <Range T, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& t) {
    using V = typename Math::Vec;
    constexpr Estimate estimate = estimate_for(Math::model, T);
    const auto scaled = V::mul_low(V::template shift_right<estimate.first>(t),
                                   static_cast<typename Math::Word>(estimate.reciprocal));
    return V::subtract(t, V::mul_low(V::template shift_right<estimate.second>(scaled), math.modulus));
  }
  template <Range T, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    return reduce<T>(math, t);
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce<A * Math::model.twiddles()>(math, Math::Vec::mul_low(a, w.part(0)));
  }

 protected:
  static constexpr Range field = range_of_type<std::uint32_t>;

 private:
  struct Estimate {
    int first;
    int second;
    Int reciprocal;
  };

  /// The reciprocal takes the bits of a field that t leaves. If that is fewer than the quotient has, t keeps
  /// only its top 16.
  static constexpr Estimate estimate_for(const ArithmeticModel& model, const Range& t) {
    const int modulus_bits = bit_length(model.q);
    const int bits = larger(bit_length(t.hi), modulus_bits);
    const int first = 32 - bits > bits - modulus_bits ? 0 : bits - 16;
    const int second = 31 - bits + modulus_bits;
    return {first, second, power_of_two(first + second) / model.q};
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
