// Estimating a quotient by one high multiplication, and the Barrett step that it gives every reducer.
#pragma once

#include "ntt/reduce/reducer.hpp"

NTT_DETAIL_BEGIN

/// The s of the vector's estimate, a c / 2^s.
constexpr int quotient_shift(const VecModel& vec) {
  return vec.rounding_shift != 0 ? vec.rounding_shift : vec.word.bits;
}

/// w 2^shift / q: to the nearest in a signed word, else rounded down.
constexpr Int scaled_ratio(Int w, int shift, std::uint64_t q, bool is_signed) {
  if (w < 0) return -scaled_ratio(-w, shift, q, is_signed);
  return (w * power_of_two(shift) + (is_signed ? q / 2 : 0)) / q;
}

/// How far the Barrett reciprocal of q is from 2^s / q, in units of 2^-16.
constexpr std::uint32_t reciprocal_error(std::uint64_t q, const VecModel& vec) {
  const int shift = quotient_shift(vec);
  const Int miss = scaled_ratio(1, shift, q, vec.word.is_signed) * q - power_of_two(shift);
  return static_cast<std::uint32_t>(divide_up((miss < 0 ? -miss : miss) << 16, q));
}

constexpr Moduli one_modulus(std::uint64_t q, const VecModel& vec) {
  return {q, q, q == 0 ? 0 : reciprocal_error(q, vec)};
}

template <class Word>
constexpr Constants<Word> make_constants(const ArithmeticModel& model, std::uint64_t q) {
  if constexpr (std::is_floating_point_v<Word>) {
    return {static_cast<Word>(q), 0, 1 / static_cast<Word>(q), 0};
  } else {
    if (divides_word(q) && model.canonical_only()) return {static_cast<Word>(q), 0, 0, 0};
    if (model.canonical_only()) {
      const int shift = std::countl_zero(q);
      const Int rest =
          (Int{~(q << shift)} << 64) + ~std::uint64_t{0};  // 2^128 - 1, less 2^64 times the divisor
      return {static_cast<Word>(q), static_cast<Word>(q << shift), static_cast<Word>(rest / (q << shift)), 0};
    }
    const bool is_signed = model.is_signed();
    return {static_cast<Word>(q), static_cast<Word>(inverse_mod_word(q)),
            static_cast<Word>(scaled_ratio(1, quotient_shift(model.vec), q, is_signed)),
            static_cast<Word>(
                scaled_ratio(1, model.bits() == 52 ? 64 : model.bits() + model.shift, q, is_signed))};
  }
}

/// The range of a w - estimate q, where the estimate's constant is off by at most error / 2^16.
/// Over q, that is the fraction which the estimate drops, plus a error / 2^s.
constexpr Range remainder_range(const ArithmeticModel& model, const Range& a, std::uint32_t error) {
  const Int drift = shift_up(shift_up(a.magnitude() * model.q, quotient_shift(model.vec)) * error, 16);
  if (model.vec.rounding_shift != 0) return Range::within(drift + (model.q + 1) / 2);
  return {model.is_signed() ? -drift : Int{0},
          model.below_q_plus(drift) + Int{model.vec.high_slack} * model.q};
}

NTT_KERNEL_BEGIN

template <class V, class Factor>
typename V::Reg estimate_quotient(const typename V::Reg& a, const Factor& c) {
  if constexpr (V::model.rounding_shift != 0) {
    return V::mul_rounded(a, c);
  } else if constexpr (V::model.high_slack != 0) {
    return V::mul_high_rough(a, c);
  } else {
    return V::mul_high(a, c);
  }
}

/// Where a high product is dear and q is large, the top 16 bits of a word give its quotient as well:
/// (top reciprocal) / 2^shift, to the nearest.
struct ShortQuotient {
  int shift = 0;  ///< 0 where that does not pay
  Int reciprocal = 0;
};

constexpr ShortQuotient short_quotient(const ArithmeticModel& model) {
  const VecModel& vec = model.vec;
  if (vec.word != word_type<std::int32_t> || vec.cost.mul_high < 4 || !model.exact() || model.q < 1 << 20)
    return {};
  const int shift = bit_length(model.q) - 3;
  const Int reciprocal = scaled_ratio(1, 16 + shift, model.q, true);
  // Just below a power of two, a shift is enough.
  const Int power = power_of_two(13);
  if (reciprocal - power < 16) return {shift - 13, 1};
  return {shift, reciprocal};
}

/// The base of the integer reducers: `reduce` is a Barrett step, which leaves no factor behind.
struct BarrettStep {
  static constexpr int estimate_cost(const ArithmeticModel& model) {
    const VecModel& vec = model.vec;
    if (vec.high_slack != 0) return vec.cost.mul_high / 2;
    return vec.cost.mul_high + (vec.width == 1 && vec.rounding_shift != 0 ? 1 : 0);
  }

  static constexpr bool prepare(ArithmeticModel& model) {
    const ShortQuotient quotient = short_quotient(model);
    const int short_cost = quotient.reciprocal == 1 ? 3 : 3 + model.vec.cost.mul_low;
    model.reduce_cost =
        (quotient.shift != 0 ? short_cost : estimate_cost(model)) + model.vec.cost.mul_low + 1;
    return !model.vec.word.is_float && model.least > 2;
  }

  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    const ShortQuotient quotient = short_quotient(model);
    if (quotient.shift == 0) return remainder_range(model, x, model.reciprocal_error);
    // What is left: the low 16 bits, half of q from rounding, and the top bits times the reciprocal's error.
    const Int miss =
        Range::within(power_of_two(16 + quotient.shift) - quotient.reciprocal * model.q).magnitude();
    const Int drift = shift_up((shift_up(x.magnitude(), 16))*miss, quotient.shift);
    return Range::within(power_of_two(16) + model.q / 2 + 1 + drift);
  }

  template <Range, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    using V = typename Math::Vec;
    constexpr ShortQuotient quotient = short_quotient(Math::model);
    if constexpr (quotient.shift == 0) {
      return V::subtract(x, V::mul_low(estimate_quotient<V>(x, math.reciprocal), math.q));
    } else {
      auto top = V::template shift_right<16>(x);
      if constexpr (quotient.reciprocal != 1)
        top = V::mul_low(top, constant_factor<V>(static_cast<std::int32_t>(quotient.reciprocal)));
      const auto rounded = V::add(top, V::splat(1 << (quotient.shift - 1)));
      return V::subtract(x, V::mul_low(V::template shift_right<quotient.shift>(rounded), math.q));
    }
  }

  static constexpr std::uint64_t factor(const ArithmeticModel&, std::uint64_t) { return 1; }
  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    return {{model.twiddle(w, q), 0}};
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
