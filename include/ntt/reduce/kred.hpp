// K-RED and K-RED-2x, of Longa and Naehrig, for q = k 2^m + l with l of either sign.
#pragma once

#include "ntt/reduce/quotient.hpp"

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
  static constexpr bool prepare(Field& field) {
    if (!BarrettStep::prepare(field) || !field.exact() || !is_prime(field.q)) return false;
    Int best = too_large;
    for (int m = 1; m <= bit_length(field.q); ++m) {
      const Int l = shape(field.q, m).l;
      const Int shortening = (l < 0 ? -l : l) << (63 - m);
      if (shortening < best) field.shift = m;
      best = smaller(best, shortening);
    }
    Int growth = field.twiddles().hi;
    for (; growth > 2 || field.folds == 0; ++field.folds) growth = shift_up(growth * best, 63);
    return set_folds(field, field.folds);
  }

  static constexpr std::uint64_t factor(const Field& field, std::uint64_t q) {
    return static_cast<std::uint64_t>(shape(q, field.shift).k);
  }
  static constexpr Encoded encode(const Field& field, std::uint64_t w, std::uint64_t q) {
    return {{field.twiddle(mul_mod(w, field.undo, q), q), 0}};
  }

  static constexpr Range product_range(const Field& field, const Range& a) {
    return folded_range(field, a * field.twiddles(), field.folds);
  }
  static constexpr Range narrow_range(const Field& field, const Range& t) {
    return folded_range(field, t, field.narrow_scale);
  }

  template <Range A, class M, class Twiddle>
  static auto multiply(const M&, const typename M::Reg& a, const Twiddle& w) {
    return fold_wide<A * M::field.twiddles(), M::field.folds, M>(M::Lane::mul_wide(a, w.part(0)));
  }
  template <Range T, class M, class Wide>
  static auto narrow(const M&, const Wide& t) {
    return fold_wide<T, M::field.narrow_scale, M>(t);
  }

 protected:
  static constexpr bool set_folds(Field& field, int folds) {
    const LaneCosts& cost = field.lane.cost;
    field.folds = folds;
    field.undo = pow_mod(inverse_mod_prime(factor(field, field.q), field.q),
                         static_cast<std::uint64_t>(folds), field.q);
    field.narrow_scale = can_double(field) ? larger(folds, 2) : folds;
    field.narrow_cost = field.narrow_scale * (cost.mul_low + 3) + cost.halves;
    field.product_cost = folds * (cost.mul_low + 3) + cost.mul_high;
    return true;
  }

  /// K-RED-2x returns about k q even for a small input, so it needs that much room.
  static constexpr bool can_double(const Field& field) {
    const Shape s = shape(field.q, field.shift);
    const Int size = saturating_product(s.k + (s.l < 0 ? -s.l : s.l), field.q);
    return 2 * s.m <= field.bits() && size <= field.word.hi >> 3;
  }

  /// One fold, or two at once. An unsigned word adds a multiple of q, to stay above zero.
  struct Fold {
    Range range;
    Int offset;
  };
  static constexpr Fold fold_of(const Field& field, const Range& t, bool twice) {
    const auto [k, l, m] = shape(field.q, field.shift);
    const Range digit{0, power_of_two(m) - 1};
    const int top = twice ? 2 * m : m;
    const Range rest{t.lo >> top, t.hi >> top};
    const Range sum = twice ? digit.times(k * k) + digit * Range{-k * l, -k * l} + rest.times(l * l)
                            : digit.times(k) + rest * Range{-l, -l};
    if (sum.magnitude() > field.word.hi) return {Range::unbounded(), 0};
    const Int offset = field.is_signed() || sum.lo >= 0 ? Int{0} : divide_up(-sum.lo, field.q) * field.q;
    return {sum.plus(offset), offset};
  }
  static constexpr Range folded_range(const Field& field, const Range& t, int folds) {
    const bool twice = folds >= 2 && can_double(field);
    Range x = fold_of(field, t, twice).range;
    for (int done = twice ? 2 : 1; done < folds && field.holds(x); ++done) x = fold_of(field, x, false).range;
    return x;
  }

  /// The sum of digits times k^i (-l)^j, lowest digit first. It may wrap on the way, but its range fits.
  template <Range T, class M, class... Digits>
  static auto combine(const typename M::Reg& lowest, const Digits&... higher) {
    using L = typename M::Lane;
    constexpr Shape s = shape(M::field.q, M::field.shift);
    constexpr Int offset = fold_of(M::field, T, sizeof...(Digits) == 2).offset;
    const auto times = []<Int C>(const auto& x) {
      return C == 1 ? x : L::mul_low(x, constant_factor<L>(static_cast<typename M::Word>(C)));
    };
    const auto mask = L::splat(static_cast<typename M::Word>(power_of_two(s.m) - 1));
    const typename M::Reg digit[] = {higher...};
    const auto second = sizeof...(Digits) == 2 ? L::bit_and(digit[0], mask) : digit[0];
    auto sum = L::subtract(times.template operator()<s.k>(L::bit_and(lowest, mask)),
                           times.template operator()<s.l>(second));
    if constexpr (sizeof...(Digits) == 2) {
      sum = L::add(times.template operator()<s.k>(sum), times.template operator()<s.l * s.l>(digit[1]));
    }
    return offset == 0 ? sum : L::add(sum, L::splat(static_cast<typename M::Word>(offset)));
  }

  template <Range X, int Folds, class M>
  static typename M::Reg fold_word(const typename M::Reg& x) {
    if constexpr (Folds == 0) {
      return x;
    } else {
      const auto once = combine<X, M>(x, M::Lane::template shift_right<M::field.shift>(x));
      return fold_word<fold_of(M::field, X, false).range, Folds - 1, M>(once);
    }
  }

  template <Range T, int Folds, class M, class Wide>
  static auto fold_wide(const Wide& t) {
    using L = typename M::Lane;
    constexpr int m = M::field.shift;
    constexpr bool twice = Folds >= 2 && can_double(M::field);
    constexpr Range first = fold_of(M::field, T, twice).range;
    if constexpr (twice) {
      return fold_word<first, Folds - 2, M>(
          combine<T, M>(L::template bits<0>(t), L::template bits<m>(t), L::template bits<2 * m>(t)));
    } else {
      return fold_word<first, Folds - 1, M>(combine<T, M>(L::template bits<0>(t), L::template bits<m>(t)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
