// Tries a reducer's code against the residues and ranges that it states, on one coefficient at a time.
#pragma once

#include <optional>
#include <string>

#include "ntt/engine/diagnostics.hpp"
#include "ntt/reduce/kred.hpp"

NTT_DETAIL_BEGIN

inline std::string decimal(Int x) {
  if (x < 0) return "-" + decimal(-x);
  return (x < 10 ? "" : decimal(x / 10)) + static_cast<char>('0' + static_cast<int>(x % 10));
}

/// The widest part of `all` around 0 that `accepts` takes, by bisection.
template <class Accepts>
constexpr Range widest_accepted(const Range& all, Accepts accepts) {
  Range range{};
  for (Int step = power_of_two(bit_length(all.magnitude()) - 1); step > 0; step = step >> 1) {
    for (const Range& wider : {Range{0, step}, Range{-step, 0}}) {
      if (all.contains(range + wider) && accepts(range + wider)) range = range + wider;
    }
  }
  return range;
}

template <class Math>
class ReducerCheck {
  using V = typename Math::Vec;
  using Word = typename Math::Word;
  using Reducer = typename Math::Reducer;
  static constexpr const ArithmeticModel& model = Math::model;
  static constexpr std::uint64_t q = model.q;
  static constexpr bool exhaustive = model.bits() == 16;
  /// Holds a double word, and its product with a residue where the check is exhaustive.
  using Number = std::conditional_t<exhaustive, std::int64_t, Int>;

  static constexpr Range of_wide(const Range& t) { return model.reduced_wide(t); }
  static constexpr Range of_product(const Range& a) { return model.product(a); }
  static constexpr Range of_word(const Range& x) { return model.reduced(x); }

  template <Range (*Stated)(const Range&)>
  static constexpr Range domain = widest_accepted(Stated == of_wide ? V::model.word.wide_range() : model.word,
                                                  [](const Range& x) { return model.holds(Stated(x)); });

 public:
  std::optional<std::string> run() {
    const Math math;
    if constexpr (!model.canonical_only()) {
      sweep<of_wide>("the double word ", model.factor_to(model.wide_scale, q),
                     [&](Number t) { return Reducer::template reduce_wide<domain<of_wide>>(math, wide(t)); });
    }
    sweep<of_word>("the word ", 1, [&](Number x) {
      return Reducer::template reduce<domain<of_word>>(math, static_cast<Word>(x));
    });
    for (const std::uint64_t w :
         {std::uint64_t{1}, q - 1, q / 2, q / 2 + 1, next() % q, next() % q, next() % q}) {
      const Entry<Word> entry = make_entry<Word>(model, w, q);
      sweep<of_product>("the product of " + decimal(w) + " and ", w, [&](Number a) {
        return Reducer::template multiply<domain<of_product>>(math, static_cast<Word>(a),
                                                              Multiplier<V>{entry.words});
      });
    }
    return found_;
  }

 private:
  static typename V::Wide wide(Number t) {
    if constexpr (V::native) {
      return static_cast<typename V::Wide>(t);
    } else {
      return {static_cast<std::uint64_t>(t), static_cast<std::uint64_t>(t >> 64)};
    }
  }

  /// Calls visit with numbers from 0 outward to `end`, until it answers false: all of them, or for each
  /// length in bits the first and the last, and some between.
  template <class Visit>
  void walk(Int end, Visit visit) {
    const int sign = end < 0 ? -1 : 1;
    const auto size = static_cast<Number>(end < 0 ? -end : end);
    if constexpr (exhaustive) {
      for (Number x = 0; x <= size && visit(sign * x);) ++x;
    } else {
      constexpr int edge = 64;
      constexpr int strides = 1024;
      for (Int first = 0; first <= size; first = larger<Int>(2 * first, 1)) {
        const Int last = smaller(larger<Int>(2 * first - 1, 0), size);
        const Int stride = larger<Int>((last - first) / strides, 1);
        for (Int x = first; x <= last;) {
          if (!visit(x * sign)) return;
          const bool at_edge = x - first < edge || last - x <= edge;
          const Int jump = (Int{next() >> 2} << 64 | Int{next()}) % stride;
          x = at_edge ? x + 1 : smaller(x + 1 + jump, last - edge);
        }
      }
    }
  }

  /// Each result must be `factor` times its input, and lie in the range stated for the inputs from 0 to it.
  /// A stated range grows with its input, so it is asked for again only when a result passes it.
  template <Range (*Stated)(const Range&), class Operation>
  void sweep(const std::string& what, std::uint64_t factor, Operation operation) {
    // In an unsigned word, K-RED's code depends on the range that it is compiled for.
    constexpr bool one_range = std::is_base_of_v<KRed, Reducer> && !model.is_signed();
    for (const Int end : {domain<Stated>.hi, domain<Stated>.lo}) {
      Range allowed{1, 0};
      walk(found_ ? Int{0} : end, [&](Number x) {
        const Number result = operation(x);
        if (result < allowed.lo || result > allowed.hi)
          allowed = Stated(one_range ? domain<Stated> : hull({x, x}, {}));
        const bool inside = allowed.contains({result, result});
        if (found_ || (inside && congruent(x, factor, result))) return !found_;
        found_ = std::string(model.reducer->name) + " takes " + what + decimal(x) + " to " + decimal(result);
        *found_ += inside ? ", but that is not " + decimal(mul_mod(residue_of(x, q), factor, q)) +
                                " modulo " + decimal(q)
                          : ", outside its range [" + decimal(allowed.lo) + ", " + decimal(allowed.hi) + "]";
        return false;
      });
    }
  }

  static bool congruent(Number x, std::uint64_t factor, Number result) {
    if constexpr (exhaustive) {
      return (x * static_cast<Number>(factor) - result) % static_cast<Number>(q) == 0;
    } else {
      return mul_mod(residue_of(x, q), factor, q) == residue_of(result, q);
    }
  }

  /// Marsaglia's xorshift.
  std::uint64_t next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 7;
    return state_ ^= state_ << 17;
  }

  std::uint64_t state_ = 0x9e3779b97f4a7c15;
  std::optional<std::string> found_;
};

template <class RingEngine>
std::optional<std::string> check_reducer_of() {
  constexpr const Plan& plan = RingEngine::template spectrum_plan<ScalarArch>;
  static_assert(!plan.error.refused(),
                "ntt: check_reducer needs a reducer that has a transform on scalar words.");
  using Reducer = typename RingEngine::ReducerTypes::template At<plan.reducer>;
  return ReducerCheck<Arithmetic<ScalarVec<WordOf<RingEngine::template spectrum_plan<ScalarArch>>>, Reducer,
                                 one_modulus(plan.model.q, plan.vec)>>()
      .run();
}

NTT_DETAIL_END
