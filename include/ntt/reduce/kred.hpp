// K-RED and K-RED-2x, of Longa and Naehrig, for q = k 2^m + l with l of either sign.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// k 2^m = -l (mod q), so folding t0 + 2^m t1 into k t0 - l t1 multiplies it by k and makes it shorter.
/// K-RED-2x does two folds at once, from a wide value. A table entry cancels the factors k of its product.
struct KRed : BarrettStep {
  static constexpr const char* name = "kred";

  struct Shape {
    Int k;
    Int l;
    int m;
  };
  static constexpr Shape shape(std::uint64_t q, int m) {
    const Int k = (Int{q} + power_of_two(m - 1)) >> m;
    return {k, Int{q} - (k << m), m};
  }

  /// Takes the m whose fold shortens most, and the fewest folds that keep a product below twice its operand.
  static constexpr bool prepare(ArithmeticModel& model) {
    if (!BarrettStep::prepare(model) || !model.exact() || !is_prime(model.q)) return false;
    Int best = too_large;
    for (int m = 1; m <= bit_length(model.q); ++m) {
      const Int l = shape(model.q, m).l;
      const Int shortening = (l < 0 ? -l : l) << (63 - m);
      if (shortening < best) model.shift = m;
      best = smaller(best, shortening);
    }
    Int growth = model.twiddles().hi;
    for (; growth > 2 || model.folds == 0; ++model.folds) growth = shift_up(growth * best, 63);
    return set_folds(model, model.folds);
  }

  static constexpr std::uint64_t factor(const ArithmeticModel& model, std::uint64_t q) {
    return static_cast<std::uint64_t>(shape(q, model.shift).k);
  }
  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    return {{model.twiddle(mul_mod(w, model.undo, q), q), 0}};
  }

  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return folded_range(model, a * model.twiddles(), model.folds);
  }
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    return folded_range(model, t, model.wide_scale);
  }

  template <Range A, class M, class Twiddle>
  static auto multiply(const M&, const typename M::Reg& a, const Twiddle& w) {
    return fold_wide<A * M::model.twiddles(), M::model.folds, M>(M::Vec::mul_wide(a, w.part(0)));
  }
  template <Range T, class M, class Wide>
  static auto reduce_wide(const M&, const Wide& t) {
    return fold_wide<T, M::model.wide_scale, M>(t);
  }

 protected:
  static constexpr bool set_folds(ArithmeticModel& model, int folds) {
    const VecCosts& cost = model.vec.cost;
    model.folds = folds;
    model.undo = pow_mod(inverse_mod_prime(factor(model, model.q), model.q),
                         static_cast<std::uint64_t>(folds), model.q);
    model.wide_scale = can_double(model) ? larger(folds, 2) : folds;
    model.reduce_wide_cost = model.wide_scale * (cost.mul_low + 3) + cost.halves;
    model.product_cost = folds * (cost.mul_low + 3) + cost.mul_high;
    return true;
  }

  /// K-RED-2x returns about k q even for a small input, so it needs that much room.
  static constexpr bool can_double(const ArithmeticModel& model) {
    const Shape s = shape(model.q, model.shift);
    const Int size = saturating_product(s.k + (s.l < 0 ? -s.l : s.l), model.q);
    return 2 * s.m <= model.bits() && size <= model.word.hi >> 3;
  }

  /// One fold, or two at once. An unsigned word adds a multiple of q, to stay above zero.
  struct Fold {
    Range range;
    Int offset;
  };
  static constexpr Fold fold_of(const ArithmeticModel& model, const Range& t, bool twice) {
    const auto [k, l, m] = shape(model.q, model.shift);
    const Range digit{0, power_of_two(m) - 1};
    const int top = twice ? 2 * m : m;
    const Range rest{t.lo >> top, t.hi >> top};
    const Range sum = twice ? digit.times(k * k) + digit * Range{-k * l, -k * l} + rest.times(l * l)
                            : digit.times(k) + rest * Range{-l, -l};
    if (sum.magnitude() > model.word.hi) return {Range::unbounded(), 0};
    const Int offset = model.is_signed() || sum.lo >= 0 ? Int{0} : divide_up(-sum.lo, model.q) * model.q;
    return {sum.plus(offset), offset};
  }
  static constexpr Range folded_range(const ArithmeticModel& model, const Range& t, int folds) {
    const bool twice = folds >= 2 && can_double(model);
    Range x = fold_of(model, t, twice).range;
    for (int done = twice ? 2 : 1; done < folds && model.holds(x); ++done) x = fold_of(model, x, false).range;
    return x;
  }

  /// The sum of digits times k^i (-l)^j, lowest digit first. It may wrap on the way, but its range fits.
  template <Range T, class M, class... Digits>
  static auto combine(const typename M::Reg& lowest, const Digits&... higher) {
    using V = typename M::Vec;
    constexpr Shape s = shape(M::model.q, M::model.shift);
    constexpr Int offset = fold_of(M::model, T, sizeof...(Digits) == 2).offset;
    const auto times = []<Int C>(const auto& x) {
      return C == 1 ? x : V::mul_low(x, constant_factor<V>(static_cast<typename M::Word>(C)));
    };
    const auto mask = V::splat(static_cast<typename M::Word>(power_of_two(s.m) - 1));
    const typename M::Reg digit[] = {higher...};
    const auto second = sizeof...(Digits) == 2 ? V::bit_and(digit[0], mask) : digit[0];
    auto sum = V::subtract(times.template operator()<s.k>(V::bit_and(lowest, mask)),
                           times.template operator()<s.l>(second));
    if constexpr (sizeof...(Digits) == 2) {
      sum = V::add(times.template operator()<s.k>(sum), times.template operator()<s.l * s.l>(digit[1]));
    }
    return offset == 0 ? sum : V::add(sum, V::splat(static_cast<typename M::Word>(offset)));
  }

  template <Range X, int Folds, class M>
  static typename M::Reg fold_word(const typename M::Reg& x) {
    if constexpr (Folds == 0) {
      return x;
    } else {
      const auto once = combine<X, M>(x, M::Vec::template shift_right<M::model.shift>(x));
      return fold_word<fold_of(M::model, X, false).range, Folds - 1, M>(once);
    }
  }

  template <Range T, int Folds, class M, class Wide>
  static auto fold_wide(const Wide& t) {
    using V = typename M::Vec;
    constexpr int m = M::model.shift;
    constexpr bool twice = Folds >= 2 && can_double(M::model);
    constexpr Range first = fold_of(M::model, T, twice).range;
    if constexpr (twice) {
      return fold_word<first, Folds - 2, M>(
          combine<T, M>(V::template bits<0>(t), V::template bits<m>(t), V::template bits<2 * m>(t)));
    } else {
      return fold_word<first, Folds - 1, M>(combine<T, M>(V::template bits<0>(t), V::template bits<m>(t)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
