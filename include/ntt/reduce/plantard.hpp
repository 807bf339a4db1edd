// Plantard's product by a constant. Products of two variables go by Montgomery.
#pragma once

#include "ntt/reduce/montgomery.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With R the size of the word and b = -w R^2 (mod q), a table entry is b / q (mod R^2), in two words.
/// Let m = a b / q (mod R^2), with top word h. Then r = (m q - a b) / R^2 is a w (mod q), and it is the top
/// word of (h + c) q whenever 0 <= a b + (c R - m mod R) q < R^2.
/// Signed, |a b| <= R q / 4, so c = 2 will do while 9 q <= 4 R. Unsigned, c = 1 will while 2 q <= R.
struct Plantard : Montgomery {
  static constexpr const char* name = "plantard";

  static constexpr bool prepare(ArithmeticModel& model) {
    const bool odd_integer = Montgomery::prepare(model);
    const VecCosts& cost = model.vec.cost;
    model.product_cost = 2 * cost.mul_high + 1 + (model.vec.has_middle ? 0 : cost.mul_low + 1);
    model.parts = 2;
    if (cost.plantard != 0) model.product_cost = cost.plantard;
    if (reduces_by_product(model)) model.reduce_cost = cost.plantard;
    return odd_integer;  // every model has 2 q <= R, and a signed one 4 q <= R
  }

  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    const int bits = model.bits();
    const auto scaled = static_cast<std::uint64_t>((((Int{w} << bits) % q) << bits) % q);
    const Int b = model.twiddle(scaled == 0 ? 0 : q - scaled, q);
    // Hensel's lifting, a word at a time. `mul_middle` takes the low word as unsigned.
    const std::uint64_t inverse = inverse_mod_word(q);
    Int low = static_cast<std::uint64_t>(b) * inverse << (64 - bits) >> (64 - bits);
    if (!model.vec.has_middle && low > model.word.hi) low = low - power_of_two(bits);
    return {{low, static_cast<std::uint64_t>((b - low * q) >> bits) * inverse}};
  }

  /// The top word of q times any word.
  static constexpr Range product_range(const ArithmeticModel& model, const Range&) {
    return model.is_signed() ? model.absolute({-1, 0}) + model.twiddles() : model.canonical();
  }

  template <Range, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    using V = typename Math::Vec;
    [[maybe_unused]] const auto c = V::splat(Math::model.is_signed() ? 2 : 1);
    if constexpr (V::model.cost.plantard != 0) {
      return V::template mul_plantard<(Twiddle::lanes > 0)>(a, w.entry, math.modulus);
    } else if constexpr (V::model.has_middle) {
      return V::mul_high(V::add(V::mul_middle(a, w.part(0), w.part(1)), c), math.q);
    } else {
      return V::mul_high(V::add(V::add(V::mul_high(a, w.part(0)), c), V::mul_low(a, w.part(1))), math.q);
    }
  }

  /// Where the vector has the whole product, one by 1 is both quicker and tighter than a Barrett step.
  static constexpr bool reduces_by_product(const ArithmeticModel& model) {
    return model.vec.cost.plantard != 0 && model.exact();
  }
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return reduces_by_product(model) ? product_range(model, x) : BarrettStep::reduce_range(model, x);
  }

  template <Range X, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    if constexpr (reduces_by_product(Math::model)) {
      using Word = typename Math::Word;
      constexpr Encoded one = encode(Math::model, 1, Math::model.q);
      const Word entry[] = {static_cast<Word>(one.part[0]), static_cast<Word>(one.part[1])};
      return Math::Vec::template mul_plantard<false>(x, entry, math.modulus);
    } else {
      return BarrettStep::reduce<X>(math, x);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
