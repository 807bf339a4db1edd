// Arithmetic modulo a q that fills a 64-bit word, so that no value can be left unreduced.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Every operation takes residues and returns one. `multiply` and `reduce` also take any word.
struct WithoutRoom {
  static constexpr bool needs_no_room = true;

  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return model.holds(x) ? model.canonical() : Range::unbounded();
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_range(model, a);
  }
  /// One product at a time: see ArithmeticModel::wide_product.
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    return Range{0, 1}.contains(t) ? model.canonical() : Range::unbounded();
  }

  template <class Math>
  static auto subtract(const Math& math, const typename Math::Reg& x, const typename Math::Reg& y) {
    return Math::Vec::add_if_below(Math::Vec::subtract(x, y), x, y, math.q);
  }
  /// x - (q - y), since x + y could wrap.
  template <class Math>
  static auto add(const Math& math, const typename Math::Reg& x, const typename Math::Reg& y) {
    return subtract(math, x, Math::Vec::subtract(math.q, y));
  }
};

/// Division of two words by one, with a reciprocal: algorithm 4 of Moller and Granlund, "Improved division by
/// invariant integers" (2011). It takes any q, even or odd.
struct Division : WithoutRoom {
  static constexpr const char* name = "division";
  static constexpr bool ignores_range = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    const VecCosts& cost = model.vec.cost;
    model.reduce_cost = model.reduce_wide_cost = cost.mul_high + 2 * cost.mul_low + 3 * cost.cond_sub + 6;
    model.product_cost = model.reduce_wide_cost + cost.mul_high + cost.mul_low;
    return model.vec.word == word_type<std::uint64_t> && !leaves_room(model.q) && !divides_word(model.q);
  }
  static constexpr std::uint64_t factor(const ArithmeticModel&, std::uint64_t) { return 1; }
  static constexpr Encoded encode(const ArithmeticModel&, std::uint64_t w, std::uint64_t) { return {{w, 0}}; }

  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    return remainder(math, Math::Vec::template bits<64>(t), Math::Vec::template bits<0>(t));
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }
  template <Range, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    return remainder(math, Math::Vec::splat(0), x);
  }

 private:
  /// Of top 2^64 + bottom, where top < q. Both it and q are first shifted until q's top bit is set.
  template <class Math>
  static typename Math::Reg remainder(const Math& math, const typename Math::Reg& top,
                                      const typename Math::Reg& bottom) {
    using V = typename Math::Vec;
    const int shift = std::countl_zero(Math::model.exact() ? Math::model.q : math.modulus);
    const typename Math::Reg divisor = math.inverse;
    const auto one = V::splat(1);
    const auto low = V::shift_left(bottom, shift);
    const auto high =
        V::add(V::shift_left(top, shift), V::shift_right_by(V::template shift_right<1>(bottom), 63 - shift));

    const auto estimate = V::mul_wide(high, math.reciprocal);
    const auto fraction = V::add(V::template bits<0>(estimate), low);
    const auto quotient =
        V::add_if_below(V::add(V::add(V::template bits<64>(estimate), high), one), fraction, low, one);

    // The quotient may be one too large, or one too small.
    auto rest = V::subtract(low, V::mul_low(quotient, divisor));
    rest = V::add_if_below(rest, fraction, rest, divisor);
    rest = V::add_if_below(V::subtract(rest, divisor), rest, divisor, divisor);
    return V::shift_right_by(rest, shift);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
