// Montgomery's reduction modulo the Goldilocks prime, 2^64 - 2^32 + 1, by shifts alone.
#pragma once

#include "ntt/reduce/division.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// With R = 2^64, 1/q is 2^32 + 1 (mod R). So m = t / q (mod R) is the low word of t plus itself shifted. The
/// top word of m q is m - floor(m / 2^32), less the carry of that sum. The result is t's top word less that.
struct Goldilocks : WithoutRoom {
  static constexpr const char* name = "goldilocks";
  static constexpr bool ignores_range = true;
  static constexpr std::uint64_t prime = 0xffffffff00000001;

  static constexpr bool prepare(ArithmeticModel& model) {
    const VecCosts& cost = model.vec.cost;
    model.wide_scale = 1;
    model.reduce_cost = cost.cond_sub;
    model.reduce_wide_cost = 5 + 2 * cost.cond_sub;
    model.product_cost = model.reduce_wide_cost + cost.mul_high + cost.mul_low;
    return model.vec.word == word_type<std::uint64_t> && model.q == prime && model.exact();
  }
  static constexpr std::uint64_t factor(const ArithmeticModel&, std::uint64_t) {
    return inverse_mod(0 - prime, prime);
  }
  static constexpr Encoded encode(const ArithmeticModel&, std::uint64_t w, std::uint64_t) {
    return {{mul_mod(w, 0 - prime, prime), 0}};
  }

  template <Range, class Math, class Wide>
  static auto reduce_wide(const Math& math, const Wide& t) {
    using V = typename Math::Vec;
    const auto low = V::template bits<0>(t);
    const auto multiple = V::add(low, V::shift_left(low, 32));
    const auto top = V::add_if_below(V::subtract(multiple, V::template shift_right<32>(multiple)), multiple,
                                     low, V::splat(~std::uint64_t{0}));
    return subtract(math, V::template bits<64>(t), top);
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }
  /// A word is below 2q.
  template <Range, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    return subtract(math, x, math.q);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
