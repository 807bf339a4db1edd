// What each arithmetic step does to a range, and which step makes a value smaller.
#pragma once

#include "ntt/reduce/field.hpp"

NTT_DETAIL_BEGIN

enum class OpCode : std::uint8_t {
  none,
  load,   ///< register `argument` of the tile
  store,  ///< x, to register `argument`
  zero,
  add,        ///< x + y
  subtract,   ///< x - y + argument q
  multiply,   ///< x times twiddle `argument`
  reduce,     ///< the reducer's own step
  fold_down,  ///< x - argument q, where that is not negative
  fold_up,    ///< x + argument q, where x is negative
  split,      ///< half argument % 2 of exchange argument / 2, between x and y (plan/layout.hpp)
  merge,      ///< and of undoing it
};

/// The multiple of q that keeps x - y above zero in an unsigned word.
constexpr std::uint64_t difference_offset(const Field& field, const Range& x, const Range& y) {
  return field.is_signed() || y.hi <= x.lo ? 0 : static_cast<std::uint64_t>(divide_up(y.hi - x.lo, field.q));
}

constexpr Range difference_range(const Field& field, const Range& x, const Range& y, std::uint64_t offset) {
  const Int added = Int{offset} * field.q;
  return {x.lo - y.hi + added, x.hi - y.lo + added};
}

/// One step that keeps the residue and shrinks the range.
struct Reduction {
  OpCode code = OpCode::none;
  std::uint64_t multiple = 0;
};

/// Lanes decide a fold by a sign bit, so what it adds and what it returns must stay in half the word.
constexpr Range range_after(const Field& field, const Reduction& step, const Range& x) {
  if (step.code == OpCode::reduce) return field.reduced(x);
  const Int amount = Int{step.multiple} * field.q;
  const bool down = step.code == OpCode::fold_down;
  const Range result{0, larger(amount - 1, down ? x.hi - amount : x.hi)};
  const Int half = field.is_signed() ? field.word.hi : field.word.hi >> 1;
  return step.code != OpCode::none && x.lo >= (down ? Int{0} : -amount) && result.hi <= half
             ? result
             : Range::unbounded();
}

/// The fold that lifts x above zero, or else halves it.
constexpr Reduction best_fold(const Field& field, const Range& x) {
  if (x.lo < 0) return {OpCode::fold_up, static_cast<std::uint64_t>(divide_up(-x.lo, field.q))};
  return {OpCode::fold_down, static_cast<std::uint64_t>((x.hi / field.q + 2) >> 1)};
}

constexpr int folds_to_canonical(const Field& field, const Range& x) {
  return (x.lo < 0 ? 1 : 0) + bit_length(larger(x.hi, -x.lo - 1) / field.q);
}

/// The next step on the cheapest way into [0, q); none when x is there, or when there is no way.
constexpr Reduction toward_canonical(const Field& field, const Range& x) {
  if (x.lo >= 0 && x.hi < field.q) return {};
  const Reduction fold = best_fold(field, x);
  const bool can_fold = field.holds(range_after(field, fold, x));
  const Range reduced = field.reduced(x);
  if (field.holds(reduced)) {
    const int saved = folds_to_canonical(field, x) - folds_to_canonical(field, reduced);
    const bool shrinks = reduced.magnitude() < x.magnitude();
    if (can_fold ? saved * field.lane.cost.fold > field.reduce_cost : shrinks) return {OpCode::reduce};
  }
  return can_fold ? fold : Reduction{};
}

/// The step that makes room. A signed word does best with values centred on zero. Below q in size a fold
/// gains nothing, and would take turns with `reduce` for ever.
constexpr Reduction toward_smaller(const Field& field, const Range& x) {
  const Int size = x.magnitude();
  if (field.is_signed() && field.reduced(x).magnitude() < size - (size >> 3)) return {OpCode::reduce};
  return field.is_signed() && size < field.q ? Reduction{} : toward_canonical(field, x);
}

/// x after that many steps toward smaller, or as many as there are.
constexpr Range shrunk(const Field& field, Range x, int steps) {
  for (; steps > 0; --steps) {
    const Reduction step = toward_smaller(field, x);
    if (step.code != OpCode::none) x = range_after(field, step, x);
  }
  return x;
}

/// A sum of `count` values. Where the word cannot hold it, each term and partial sum goes into [0, q).
constexpr Range sum_range(const Field& field, const Range& term, int count) {
  return field.holds(term.times(count)) ? term.times(count) : field.canonical();
}

NTT_DETAIL_END
