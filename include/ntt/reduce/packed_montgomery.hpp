// Montgomery's reduction on a vector whose fields share one integer, as in section 4.2.1 of Weenink's thesis.
#pragma once

#include "ntt/reduce/packed_barrett.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With m = -t / q (mod R), (t + m q) / R is t / R (mod q). R is so much smaller than a field that t + m q
/// fits one: 2^18 for NewHope. A table entry is w R. As in the thesis, a sum is reduced by Barrett.
struct PackedMontgomery : PackedBarrett {
  static constexpr const char* name = "montgomery";

  /// Takes the largest R for which R q fits a field, or half of it where that leaves products little room.
  static constexpr bool prepare(ArithmeticModel& model) {
    if (!PackedBarrett::prepare(model)) return false;
    model.shift = 32 - bit_length(model.q);
    if (room(model) < larger(Int{4} * model.q * model.q, field.hi / 8)) --model.shift;
    model.word = {0, room(model) / model.q};
    model.wide_scale = 1;
    model.reduce_wide_cost = 3 * model.vec.cost.mul_low + model.vec.cost.halves + 4;
    model.product_cost = model.reduce_wide_cost + model.vec.cost.mul_low;
    return model.holds({0, 2 * model.q - 1});
  }

  static constexpr std::uint64_t factor(const ArithmeticModel& model, std::uint64_t q) {
    return pow_mod((q + 1) / 2, static_cast<std::uint64_t>(model.shift), q);
  }
  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    return {{(w << model.shift) % q, 0}};
  }

  /// m < R, so the result is below q + t / R.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    if (!Range{0, room(model)}.contains(t)) return Range::unbounded();
    return {0, (t.hi + (power_of_two(model.shift) - 1) * model.q) >> model.shift};
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }

  /// t / q overflows its field, so there each field has its own product.
  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    using V = typename Math::Vec;
    constexpr typename Math::Word low_bits = (1U << Math::model.shift) - 1;
    constexpr auto inverse =
        static_cast<typename Math::Word>((0 - inverse_mod_word(Math::model.q)) & low_bits);
    const auto multiple = V::bit_and(V::mul_wide(t, V::splat(inverse)), V::splat(low_bits));
    return V::template shift_right<Math::model.shift>(V::add(t, V::mul_low(multiple, math.modulus)));
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_low(a, w.part(0)));
  }

 private:
  /// The largest t for which t + m q fits a field.
  static constexpr Int room(const ArithmeticModel& model) {
    return field.hi - (power_of_two(model.shift) - 1) * model.q;
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
