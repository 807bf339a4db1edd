// Estimating a quotient by one high multiplication, and the Barrett step that it gives every reducer.
#pragma once

#include "ntt/reduce/field.hpp"

NTT_DETAIL_BEGIN

/// The s of the lane's estimate, a c / 2^s.
constexpr int quotient_shift(const LaneModel& lane) {
  return lane.rounding_shift != 0 ? lane.rounding_shift : lane.word.bits;
}

/// w 2^shift / q: to the nearest in a signed word, else rounded down.
constexpr Int scaled_ratio(Int w, int shift, std::uint64_t q, bool is_signed) {
  if (w < 0) return -scaled_ratio(-w, shift, q, is_signed);
  return (w * power_of_two(shift) + (is_signed ? q / 2 : 0)) / q;
}

/// How far the Barrett reciprocal of q is from 2^s / q, in units of 2^-16.
constexpr std::uint32_t reciprocal_error(std::uint64_t q, const LaneModel& lane) {
  const int shift = quotient_shift(lane);
  const Int miss = scaled_ratio(1, shift, q, lane.word.is_signed) * q - power_of_two(shift);
  return static_cast<std::uint32_t>(divide_up((miss < 0 ? -miss : miss) << 16, q));
}

constexpr Moduli one_modulus(std::uint64_t q, const LaneModel& lane) {
  return {q, q, reciprocal_error(q, lane)};
}

template <class Word>
constexpr Constants<Word> make_constants(const Field& field, std::uint64_t q) {
  if constexpr (std::is_floating_point_v<Word>) {
    return {static_cast<Word>(q), 0, 1 / static_cast<Word>(q), 0};
  } else {
    const bool is_signed = field.is_signed();
    return {static_cast<Word>(q), static_cast<Word>(inverse_mod_word(q)),
            static_cast<Word>(scaled_ratio(1, quotient_shift(field.lane), q, is_signed)),
            static_cast<Word>(scaled_ratio(1, field.bits() + field.shift, q, is_signed))};
  }
}

/// The range of a w - estimate q, where the estimate's constant is off by at most error / 2^16.
/// Over q, that is the fraction which the estimate drops, plus a error / 2^s.
constexpr Range remainder_range(const Field& field, const Range& a, std::uint32_t error) {
  const Int drift = shift_up(shift_up(a.magnitude() * field.q, quotient_shift(field.lane)) * error, 16);
  if (field.lane.rounding_shift != 0) return Range::within(drift + (field.q + 1) / 2);
  return {field.is_signed() ? -drift : Int{0},
          field.below_q_plus(drift) + Int{field.lane.high_slack} * field.q};
}

NTT_KERNEL_BEGIN

template <class L, class Factor>
typename L::Reg estimate_quotient(const typename L::Reg& a, const Factor& c) {
  if constexpr (L::model.rounding_shift != 0) {
    return L::mul_rounded(a, c);
  } else if constexpr (L::model.high_slack != 0) {
    return L::mul_high_rough(a, c);
  } else {
    return L::mul_high(a, c);
  }
}

/// The base of the integer reducers: `reduce` is a Barrett step, which leaves no factor behind.
struct BarrettStep {
  static constexpr int estimate_cost(const Field& field) {
    const LaneModel& lane = field.lane;
    if (lane.high_slack != 0) return lane.cost.mul_high / 2;
    return lane.cost.mul_high + (lane.width == 1 && lane.rounding_shift != 0 ? 1 : 0);
  }

  static constexpr bool prepare(Field& field) {
    field.reduce_cost = estimate_cost(field) + field.lane.cost.mul_low + 1;
    return !field.lane.word.is_float && field.least > 2;
  }

  static constexpr Range reduce_range(const Field& field, const Range& x) {
    return remainder_range(field, x, field.reciprocal_error);
  }

  template <Range, class M>
  static auto reduce(const M& m, const typename M::Reg& x) {
    using L = typename M::Lane;
    return L::subtract(x, L::mul_low(estimate_quotient<L>(x, m.reciprocal), m.q));
  }

  static constexpr std::uint64_t factor(const Field&, std::uint64_t) { return 1; }
  static constexpr Encoded encode(const Field& field, std::uint64_t w, std::uint64_t q) {
    return {{field.twiddle(w, q), 0}};
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
