// Reduction modulo a power of two. It has no transform: it serves coefficients and the last step of a lift.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

struct Mask : BarrettStep {
  static constexpr const char* name = "mask";
  static constexpr bool ignores_range = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    model.takes_whole_halves = true;
    model.reduce_cost = model.reduce_wide_cost = 1;
    model.product_cost = model.vec.cost.mul_low + 1;
    return is_power_of_two(model.q) && !model.vec.word.is_float;
  }

  static constexpr Range reduce_range(const ArithmeticModel& model, const Range&) {
    return model.canonical();
  }
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range&) {
    return model.canonical();
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range&) {
    return model.canonical();
  }

  template <Range, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    return Math::Vec::bit_and(x, Math::Vec::splat(static_cast<typename Math::Word>(math.modulus - 1)));
  }
  template <Range T, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    return reduce<T>(math, Math::Vec::template bits<0>(t));
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce<A>(math, Math::Vec::mul_low(a, w.part(0)));
  }
};

/// The same where q may be the size of the word, or half of it.
struct Wrapping : Mask {
  static constexpr bool needs_no_room = true;

  static constexpr bool prepare(ArithmeticModel& model) {
    Mask::prepare(model);
    return !model.is_signed() && (divides_word(model.q) || !model.exact());
  }

  template <class Math>
  static auto add(const Math& math, const typename Math::Reg& x, const typename Math::Reg& y) {
    return reduce<Range{}>(math, Math::Vec::add(x, y));
  }
  template <class Math>
  static auto subtract(const Math& math, const typename Math::Reg& x, const typename Math::Reg& y) {
    return reduce<Range{}>(math, Math::Vec::subtract(x, y));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
