// The excess check: arithmetic on ranges that writes a codelet, and reduces a value only when the next step
// could not hold it.
#pragma once

#include "ntt/plan/codelet.hpp"
#include "ntt/plan/plan_error.hpp"

NTT_DETAIL_BEGIN

enum class Policy : std::uint8_t {
  lazy,   ///< reduce where the word would overflow
  eager,  ///< keep every value in [0, q)
  fixed,  ///< reduce where the user says, and nowhere else
};

/// What a stretch of codelet costs and reaches.
struct Stats {
  std::int64_t reductions = 0;
  Int peak = 0;
  Overflow overflow = {};
};

/// A value of the codelet being written.
struct Ref {
  int id;
  Range range;
};

struct SumAndDifference {
  Ref sum;
  Ref difference;
};

template <class Record>
class CodeletBuilder {
 public:
  constexpr CodeletBuilder(const ArithmeticModel& model, Policy policy, Record& record)
      : model_(model), policy_(policy), record_(record) {}

  int layer = 0;
  Stats stats;

  constexpr Ref emit(OpCode code, const Ref& x, const Ref& y, std::uint64_t argument, const Range& range) {
    if (steps_ == max_ops) {
      if (!stats.overflow.happened) stats.overflow = {.happened = true, .too_long = true};
      return {0, model_.canonical()};
    }
    ++steps_;
    if (range.hi > stats.peak || -range.lo > stats.peak || range.lo < model_.word.lo ||
        range.hi > model_.word.hi) {
      if (!model_.holds(range)) refuse(range.magnitude(), model_.word.hi);
      // After an overflow the walk goes on with a harmless range, so that the proof's own numbers stay small.
      if (stats.overflow.happened) return {0, model_.canonical()};
      stats.peak = range.magnitude();
    }
    return {record_.append(Op{code, x.id, y.id, argument, layer, canonicalizing_}), range};
  }

  /// Replaces x and y by their sum and their difference, as far as each is wanted. Reduces them first, the
  /// larger one first, until those fit. The difference is left as it is: an eager plan may multiply it first.
  constexpr SumAndDifference combine(Ref& x, Ref& y, bool sum, bool difference) {
    if (y.range.is_zero() || stats.overflow.happened) return {x, x};
    Outcome outcome = outcome_of(x.range, y.range);
    while (policy_ != Policy::fixed &&
           ((sum && !outcome.sum_fits) || (difference && !outcome.difference_fits))) {
      const bool x_first = x.range.magnitude() >= y.range.magnitude();
      if (!reduce(x_first ? x : y) && !reduce(x_first ? y : x)) break;
      outcome = outcome_of(x.range, y.range);
    }
    return {sum ? canonical_if_eager(emit(OpCode::add, x, y, 0, outcome.sum)) : x,
            difference ? emit(OpCode::subtract, x, y, outcome.offset, outcome.difference) : x};
  }
  constexpr Ref add(Ref& x, Ref& y) { return combine(x, y, true, false).sum; }
  constexpr Ref subtract(Ref& x, Ref& y) { return combine(x, y, false, true).difference; }

  [[nodiscard]] constexpr bool has_room(const Range& x, const Range& y) const {
    const Outcome outcome = outcome_of(x, y);
    return outcome.sum_fits && outcome.difference_fits;
  }

  constexpr Ref multiply(Ref x, int twiddle) {
    if (x.range.is_zero() || stats.overflow.happened) return x;
    while (!has_product(x.range)) {
      if (policy_ != Policy::fixed && reduce(x)) continue;
      if (!stats.overflow.happened) refuse(x.range.magnitude(), largest_operand());
      break;
    }
    return canonical_if_eager(
        emit(OpCode::multiply, x, x, static_cast<std::uint64_t>(twiddle), product_.result));
  }

  constexpr Ref canonical_if_eager(Ref x) {
    if (policy_ == Policy::eager) make_canonical(x);
    return x;
  }

  constexpr bool reduce(Ref& x) { return apply(recall(smaller_, x.range, &toward_smaller), x); }
  constexpr void reduce_by_reducer(Ref& x) { apply({x.range, model_.reduced(x.range), {OpCode::reduce}}, x); }

  /// On the way into [0, q) it counts as no reduction.
  constexpr void fold(Ref& x, bool canonicalizing = false) {
    canonicalizing_ = canonicalizing;
    if (!x.range.is_zero()) apply({x.range, model_.fold_range(model_, x.range), {OpCode::fold}}, x);
    canonicalizing_ = false;
  }

  constexpr void reduce_within(Ref& x, Int ceiling) {
    while (x.range.hi > ceiling || -x.range.lo > ceiling) {
      if (!reduce(x)) return refuse(x.range.magnitude(), ceiling);
    }
  }

  /// The last step, into [0, q). It counts as no reduction.
  constexpr void canonicalize(Ref& x) {
    canonicalizing_ = true;
    make_canonical(x);
    canonicalizing_ = false;
  }

 private:
  struct Outcome {
    Range sum;
    Range difference;
    std::uint64_t offset;
    bool sum_fits;
    bool difference_fits;
  };

  [[nodiscard]] constexpr Outcome outcome_of(const Range& x, const Range& y) const {
    const std::uint64_t offset = difference_offset(model_, x, y);
    const Range sum = model_.sum(x, y);
    const Range difference = difference_range(model_, x, y, offset);
    return {sum, difference, offset, model_.holds(sum), model_.holds(difference)};
  }

  /// The last answer to a question. Registers of one layer tend to ask the same, and compile time is dear.
  struct Memo {
    Range operand;
    Range result;
    Reduction step;
  };
  static constexpr Memo no_memo{{1, 0}, {}, {}};

  constexpr bool has_product(const Range& x) {
    if (x.lo != product_.operand.lo || x.hi != product_.operand.hi) product_ = {x, model_.product(x), {}};
    return model_.holds(product_.result);
  }

  constexpr const Memo& recall(Memo& memo, const Range& x,
                               Reduction (*choose)(const ArithmeticModel&, const Range&)) {
    if (x.lo != memo.operand.lo || x.hi != memo.operand.hi) {
      const Reduction step = choose(model_, x);
      memo = {x, range_after(model_, step, x), step};
    }
    return memo;
  }

  constexpr bool apply(const Memo& reduction, Ref& x) {
    if (reduction.step.code == OpCode::none) return false;
    x = emit(reduction.step.code, x, x, reduction.step.multiple, reduction.result);
    if (!canonicalizing_) ++stats.reductions;
    return !stats.overflow.happened;
  }

  constexpr void make_canonical(Ref& x) {
    for (int i = 0; !model_.canonical().contains(x.range); ++i) {
      if (!apply(recall(canonical_[i % 4], x.range, &toward_canonical), x))
        return refuse(x.range.magnitude(), model_.q - 1);
    }
  }

  constexpr void refuse(Int bound, Int limit) {
    if (!stats.overflow.happened) stats.overflow = {true, false, layer, bound, limit};
  }

  /// The largest size that the reducer multiplies, by bisection.
  [[nodiscard]] constexpr Int largest_operand() const {
    Int size = 0;
    for (Int step = (model_.word.hi + 1) >> 1; step > 0; step = step >> 1) {
      const Range operand{model_.is_signed() ? -size - step : Int{0}, size + step};
      if (model_.holds(model_.product(operand))) size = size + step;
    }
    return size;
  }

  const ArithmeticModel& model_;
  Policy policy_;
  Record& record_;
  int steps_ = 0;
  bool canonicalizing_ = false;
  Memo product_ = no_memo;
  Memo smaller_ = no_memo;
  Memo canonical_[4] = {no_memo, no_memo, no_memo, no_memo};
};

NTT_DETAIL_END
