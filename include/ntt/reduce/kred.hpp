// K-RED and K-RED-2x, of Longa and Naehrig, for q = k 2^m + l with l of either sign.
#pragma once

#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// k 2^m = -l (mod q), so folding t0 + 2^m t1 into k t0 - l t1 multiplies it by k and makes it shorter.
/// K-RED-2x does two folds at once, from a wide value. A table entry cancels the factors k of its product.
struct KRed : BarrettStep {
  static constexpr const char* name = "kred";

  /// Its places in ArithmeticModel::own. m is the model's shift.
  enum Own : std::uint8_t {
    own_k,
    own_l,
    own_folds,       ///< in one product by a table entry
    own_undo,        ///< what cancels their factors
    own_doubles,     ///< whether K-RED-2x has room
    own_last_folds,  ///< after the product in `reduce`; 0 where that is a Barrett step
    own_neutral,     ///< what cancels the factors of `reduce`
  };

  /// Takes the m whose fold shortens most, and the fewest folds that keep a product below twice its operand.
  static constexpr bool prepare(ArithmeticModel& model) {
    if (!BarrettStep::prepare(model) || !model.exact() || !is_prime(model.q)) return false;
    Int best = too_large;  // |l| / 2^m, in units of 2^-63
    for (int m = 1; m <= bit_length(model.q); ++m) {
      const Int k = (Int{model.q} + power_of_two(m - 1)) >> m;
      const Int l = Int{model.q} - (k << m);
      const Int shortening = (l < 0 ? -l : l) << (63 - m);
      if (shortening >= best) continue;
      best = shortening;
      model.shift = m;
      model.own[own_k] = static_cast<std::int64_t>(k);
      model.own[own_l] = static_cast<std::int64_t>(l);
    }
    // K-RED-2x returns about k q even for a small input, so it needs that much room.
    const Int doubled = (model.own[own_k] + Range::within(model.own[own_l]).magnitude()) * model.q;
    model.own[own_doubles] = 2 * model.shift <= model.bits() && doubled <= model.word.hi >> 3 ? 1 : 0;
    int folds = 0;
    for (Int growth = model.twiddles().hi; growth > 2 || folds == 0; ++folds)
      growth = shift_up(growth * best, 63);
    set_folds(model, folds);
    prepare_reduce(model);
    model.folds = true;
    model.fold_range = &fold_range;
    return true;
  }

  static constexpr std::uint64_t factor(const ArithmeticModel& model, std::uint64_t) {
    return static_cast<std::uint64_t>(model.own[own_k]);
  }
  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    return {{model.twiddle(mul_mod(w, static_cast<std::uint64_t>(model.own[own_undo]), q), q), 0}};
  }

  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return folded_range(model, a * model.twiddles(), model.own[own_folds]);
  }
  static constexpr Range reduce_wide_range(const ArithmeticModel& model, const Range& t) {
    return folded_range(model, t, model.wide_scale);
  }

  static constexpr Range fold_range(const ArithmeticModel& model, const Range& x) {
    return fold_of(model, x, false).range;
  }
  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    if (model.own[own_last_folds] == 0) return BarrettStep::reduce_range(model, x);
    const Range folded = fold_range(model, x);
    if (!model.holds(folded)) return Range::unbounded();
    return folded_range(model, folded * model.twiddles(), model.own[own_last_folds]);
  }

  /// K-RED.
  template <Range X, class Math>
  static auto fold(const Math&, const typename Math::Reg& x) {
    return fold_word<X, 1, Math>(x);
  }
  /// For where no later product could cancel a factor: K-RED, a product that cancels all factors, and more
  /// folds.
  template <Range X, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    using V = typename Math::Vec;
    if constexpr (Math::model.own[own_last_folds] == 0) {
      return BarrettStep::reduce<X>(math, x);
    } else {
      constexpr auto neutral = static_cast<typename Math::Word>(Math::model.own[own_neutral]);
      return fold_wide<fold_range(Math::model, X) * Math::model.twiddles(), Math::model.own[own_last_folds],
                       Math>(V::mul_wide(fold<X>(math, x), constant_factor<V>(neutral)));
    }
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math&, const typename Math::Reg& a, const Twiddle& w) {
    return fold_wide<A * Math::model.twiddles(), Math::model.own[own_folds], Math>(
        Math::Vec::mul_wide(a, w.part(0)));
  }
  template <Range T, class Math, class Wide>
  static auto reduce_wide(const Math&, const Wide& t) {
    return fold_wide<T, Math::model.wide_scale, Math>(t);
  }

 private:
  static constexpr void set_folds(ArithmeticModel& model, int folds) {
    const VecCosts& cost = model.vec.cost;
    model.own[own_folds] = folds;
    model.own[own_undo] = static_cast<std::int64_t>(
        pow_mod(inverse_mod(factor(model, model.q), model.q), static_cast<std::uint64_t>(folds), model.q));
    model.wide_scale = model.own[own_doubles] != 0 ? larger(folds, 2) : folds;
    model.reduce_wide_cost = model.wide_scale * (cost.mul_low + 3) + cost.halves;
    model.product_cost = folds * (cost.mul_low + 3) + cost.mul_high;
  }

  /// Takes the fewest folds that bring any word near q. Where there are none it keeps the Barrett step,
  /// and in 16 bits too, where only centred values leave room for a product.
  static constexpr void prepare_reduce(ArithmeticModel& model) {
    constexpr int most_folds = 6;
    const Int small_enough = Int{model.q} * (model.is_signed() ? 5 : 9) / 4;
    for (int folds = 1; folds <= most_folds && model.bits() > 16; ++folds) {
      model.own[own_last_folds] = folds;
      if (reduce_range(model, model.word).magnitude() > small_enough) continue;
      model.own[own_neutral] =
          static_cast<std::int64_t>(model.twiddle(model.factor_to(-1 - folds, model.q), model.q));
      model.reduce_cost = (folds + 1) * (model.vec.cost.mul_low + 3) + model.vec.cost.mul_high;
      return;
    }
    model.own[own_last_folds] = 0;
  }

  /// One fold, or two at once. An unsigned word adds a multiple of q, to stay above zero.
  struct Fold {
    Range range;
    Int offset;
  };
  static constexpr Fold fold_of(const ArithmeticModel& model, const Range& t, bool twice) {
    const Int k = model.own[own_k], l = model.own[own_l], digit = (Int{1} << model.shift) - 1;
    const int top = twice ? 2 * model.shift : model.shift;
    const Range rest{t.lo >> top, t.hi >> top};
    if (rest.hi > model.word.hi || -rest.lo > model.word.hi) return {Range::unbounded(), 0};
    // The weights of the digits are k and -l, or k^2, -k l and l^2. With `rest` a word, no product passes
    // 2^127.
    const Int last = twice ? l * l : -l, middle = twice ? -k * l * digit : Int{0};
    const Range sum{
        (last < 0 ? rest.hi : rest.lo) * last + (middle < 0 ? middle : Int{0}),
        (last < 0 ? rest.lo : rest.hi) * last + (middle > 0 ? middle : Int{0}) + digit * (twice ? k * k : k)};
    if (sum.hi > model.word.hi || -sum.lo > model.word.hi) return {Range::unbounded(), 0};
    if (model.word.lo < 0 || sum.lo >= 0) return {sum, 0};
    const Int offset = divide_up(-sum.lo, model.q) * model.q;
    return {sum.plus(offset), offset};
  }
  static constexpr Range folded_range(const ArithmeticModel& model, const Range& t, std::int64_t folds) {
    const bool twice = folds >= 2 && model.own[own_doubles] != 0;
    Range x = fold_of(model, t, twice).range;
    for (int done = twice ? 2 : 1; done < folds && x.hi <= model.word.hi; ++done)
      x = fold_of(model, x, false).range;
    return x;
  }

  /// The sum of digits times k^i (-l)^j, lowest digit first. It may wrap on the way, but its range fits.
  template <Range T, class Math, class... Digits>
  static auto combine(const typename Math::Reg& lowest, const Digits&... higher) {
    using V = typename Math::Vec;
    constexpr Int k = Math::model.own[own_k];
    constexpr Int l = Math::model.own[own_l];
    constexpr Int offset = fold_of(Math::model, T, sizeof...(Digits) == 2).offset;
    const auto times = []<Int C>(const auto& x) {
      if constexpr (C == 1) {
        return x;
      } else if constexpr (C == 3) {
        return V::add(V::add(x, x), x);
      } else {
        return V::mul_low(x, constant_factor<V>(static_cast<typename Math::Word>(C)));
      }
    };
    const auto mask = V::splat(static_cast<typename Math::Word>(power_of_two(Math::model.shift) - 1));
    const typename Math::Reg digit[] = {higher...};
    const auto second = sizeof...(Digits) == 2 ? V::bit_and(digit[0], mask) : digit[0];
    auto sum = V::subtract(times.template operator()<k>(V::bit_and(lowest, mask)),
                           times.template operator()<l>(second));
    if constexpr (sizeof...(Digits) == 2) {
      sum = V::add(times.template operator()<k>(sum), times.template operator()<l * l>(digit[1]));
    }
    return offset == 0 ? sum : V::add(sum, V::splat(static_cast<typename Math::Word>(offset)));
  }

  template <Range X, int Folds, class Math>
  static typename Math::Reg fold_word(const typename Math::Reg& x) {
    if constexpr (Folds == 0) {
      return x;
    } else {
      const auto once = combine<X, Math>(x, Math::Vec::template shift_right<Math::model.shift>(x));
      return fold_word<fold_of(Math::model, X, false).range, Folds - 1, Math>(once);
    }
  }

  template <Range T, int Folds, class Math, class Wide>
  static auto fold_wide(const Wide& t) {
    using V = typename Math::Vec;
    constexpr int m = Math::model.shift;
    constexpr bool twice = Folds >= 2 && Math::model.own[own_doubles] != 0;
    constexpr Range first = fold_of(Math::model, T, twice).range;
    if constexpr (twice) {
      return fold_word<first, Folds - 2, Math>(
          combine<T, Math>(V::template bits<0>(t), V::template bits<m>(t), V::template bits<2 * m>(t)));
    } else {
      return fold_word<first, Folds - 1, Math>(
          combine<T, Math>(V::template bits<0>(t), V::template bits<m>(t)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
