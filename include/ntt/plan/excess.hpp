// The excess check: arithmetic on ranges that writes a program, and reduces a value only when the next step
// could not hold it.
#pragma once

#include "ntt/plan/program.hpp"

NTT_DETAIL_BEGIN

enum class Policy : std::uint8_t {
  lazy,   ///< reduce where the word would overflow
  eager,  ///< keep every value in [0, q)
  fixed,  ///< reduce where the user says, and nowhere else
};

/// The first step that does not fit.
struct Overflow {
  bool happened = false;
  bool inverse = false;
  int layer = 0;
  Int bound = 0;
  Int limit = 0;
};

/// What a stretch of program costs and reaches.
struct Tally {
  std::int64_t reductions = 0;
  Int peak = 0;
  Overflow overflow = {};
};

/// A value of the program being written.
struct Term {
  int id;
  Range range;
};

struct Terms {
  Term sum;
  Term difference;
};

template <class Sink>
class Excess {
 public:
  constexpr Excess(const Field& field, Policy policy, Sink& sink)
      : field_(field), policy_(policy), sink_(sink) {}

  int layer = 0;
  Tally tally;

  constexpr Term emit(OpCode code, const Term& x, const Term& y, std::uint64_t argument, const Range& range) {
    if (range.hi > tally.peak || -range.lo > tally.peak || range.lo < field_.word.lo ||
        range.hi > field_.word.hi) {
      if (!field_.holds(range)) refuse(range.magnitude(), field_.word.hi);
      // After an overflow the walk goes on with a harmless range, so that the proof's own numbers stay small.
      if (tally.overflow.happened) return {0, field_.canonical()};
      tally.peak = range.magnitude();
    }
    return {sink_.append(Op{code, x.id, y.id, argument, layer, closing_}), range};
  }

  /// Replaces x and y by their sum and their difference, as far as each is wanted. Reduces them first, the
  /// larger one first, until those fit. The difference is not settled: an eager plan may multiply it as it
  /// is.
  constexpr Terms combine(Term& x, Term& y, bool sum, bool difference) {
    if (y.range.lo == 0 && y.range.hi == 0) return {x, x};
    Outcome outcome = outcome_of(x.range, y.range);
    while (policy_ != Policy::fixed &&
           ((sum && !outcome.sum_fits) || (difference && !outcome.difference_fits))) {
      const bool x_first = x.range.magnitude() >= y.range.magnitude();
      if (!shrink(x_first ? x : y) && !shrink(x_first ? y : x)) break;
      outcome = outcome_of(x.range, y.range);
    }
    return {sum ? settled(emit(OpCode::add, x, y, 0, outcome.sum)) : x,
            difference ? emit(OpCode::subtract, x, y, outcome.offset, outcome.difference) : x};
  }
  constexpr Term add(Term& x, Term& y) { return combine(x, y, true, false).sum; }
  constexpr Term subtract(Term& x, Term& y) { return combine(x, y, false, true).difference; }

  [[nodiscard]] constexpr bool has_room(const Range& x, const Range& y) const {
    const Outcome outcome = outcome_of(x, y);
    return outcome.sum_fits && outcome.difference_fits;
  }

  constexpr Term multiply(Term x, int twiddle) {
    if (x.range.lo == 0 && x.range.hi == 0) return x;
    while (!has_product(x.range)) {
      if (policy_ != Policy::fixed && shrink(x)) continue;
      refuse(x.range.magnitude(), largest_operand());
      break;
    }
    return settled(emit(OpCode::multiply, x, x, static_cast<std::uint64_t>(twiddle), product_.result));
  }

  constexpr Term settled(Term x) {
    if (policy_ == Policy::eager) make_canonical(x);
    return x;
  }

  constexpr bool shrink(Term& x) { return apply(recall(smaller_, x.range, &toward_smaller), x); }
  constexpr void reduce(Term& x) { apply({x.range, field_.reduced(x.range), {OpCode::reduce}}, x); }

  constexpr void shrink_within(Term& x, Int ceiling) {
    while (x.range.hi > ceiling || -x.range.lo > ceiling) {
      if (!shrink(x)) return refuse(x.range.magnitude(), ceiling);
    }
  }

  /// The last step, into [0, q). It counts as no reduction.
  constexpr void close(Term& x) {
    closing_ = true;
    make_canonical(x);
    closing_ = false;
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
    const std::uint64_t offset = difference_offset(field_, x, y);
    const Range sum = x + y;
    const Range difference = difference_range(field_, x, y, offset);
    return {sum, difference, offset, field_.holds(sum), field_.holds(difference)};
  }

  /// The last answer to a question. Registers of one layer tend to ask the same, and compile time is dear.
  struct Memo {
    Range operand;
    Range result;
    Reduction step;
  };
  static constexpr Memo no_memo{{1, 0}, {}, {}};

  constexpr bool has_product(const Range& x) {
    if (x.lo != product_.operand.lo || x.hi != product_.operand.hi) product_ = {x, field_.product(x), {}};
    return field_.holds(product_.result);
  }

  constexpr const Memo& recall(Memo& memo, const Range& x, Reduction (*choose)(const Field&, const Range&)) {
    if (x.lo != memo.operand.lo || x.hi != memo.operand.hi) {
      const Reduction step = choose(field_, x);
      memo = {x, range_after(field_, step, x), step};
    }
    return memo;
  }

  constexpr bool apply(const Memo& reduction, Term& x) {
    if (reduction.step.code == OpCode::none) return false;
    x = emit(reduction.step.code, x, x, reduction.step.multiple, reduction.result);
    if (!closing_) ++tally.reductions;
    return !tally.overflow.happened;
  }

  constexpr void make_canonical(Term& x) {
    for (int i = 0; x.range.lo < 0 || x.range.hi >= field_.q; ++i) {
      if (!apply(recall(canonical_[i % 4], x.range, &toward_canonical), x))
        return refuse(x.range.magnitude(), field_.q - 1);
    }
  }

  constexpr void refuse(Int bound, Int limit) {
    if (!tally.overflow.happened) tally.overflow = {true, false, layer, bound, limit};
  }

  /// The largest size that the reducer multiplies, by bisection.
  [[nodiscard]] constexpr Int largest_operand() const {
    Int size = 0;
    for (Int step = (field_.word.hi + 1) >> 1; step > 0; step = step >> 1) {
      const Range operand{field_.is_signed() ? -size - step : Int{0}, size + step};
      if (field_.holds(field_.product(operand))) size = size + step;
    }
    return size;
  }

  const Field& field_;
  Policy policy_;
  Sink& sink_;
  bool closing_ = false;
  Memo product_ = no_memo;
  Memo smaller_ = no_memo;
  Memo canonical_[4] = {no_memo, no_memo, no_memo, no_memo};
};

NTT_DETAIL_END
