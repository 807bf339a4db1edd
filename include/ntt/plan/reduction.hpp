// Which step makes a value smaller, and what the planner expects of each. proof/steps.hpp has the last word.
#pragma once

#include "ntt/proof/steps.hpp"

NTT_DETAIL_BEGIN

/// The multiple of q that keeps x - y above zero in an unsigned word.
constexpr std::uint64_t difference_offset(const ArithmeticModel& model, const Range& x, const Range& y) {
  return model.is_signed() || model.canonical_only() || y.hi <= x.lo
             ? 0
             : static_cast<std::uint64_t>(divide_up(y.hi - x.lo, model.q));
}

constexpr Range difference_range(const ArithmeticModel& model, const Range& x, const Range& y,
                                 std::uint64_t offset) {
  if (model.canonical_only()) return offset == 0 ? model.sum(x, y) : Range::unbounded();
  const Int added = Int{offset} * model.q;
  return {x.lo - y.hi + added, x.hi - y.lo + added};
}

/// Vectors decide a correction by a sign bit, so what it adds and what it returns must stay in half the word.
constexpr Range range_after(const ArithmeticModel& model, const Reduction& step, const Range& x) {
  if (step.code == OpCode::reduce) return model.reduced(x);
  if (step.code == OpCode::fold) return model.fold_range(model, x);
  const Int amount = Int{step.multiple} * model.q;
  if (step.code == OpCode::lower) return x.plus(-amount);
  const bool down = step.code == OpCode::cond_sub;
  const Range result{0, larger(amount - 1, down ? x.hi - amount : x.hi)};
  const Int half = model.is_signed() ? model.word.hi : model.word.hi >> 1;
  return step.code != OpCode::none && x.lo >= (down ? Int{0} : -amount) && result.hi <= half
             ? result
             : Range::unbounded();
}

/// The correction that lifts x above zero, or else halves it.
constexpr Reduction best_correction(const ArithmeticModel& model, const Range& x) {
  if (x.lo < 0) return {OpCode::cond_add, static_cast<std::uint64_t>(divide_up(-x.lo, model.q))};
  return {OpCode::cond_sub, static_cast<std::uint64_t>((x.hi / model.q + 2) >> 1)};
}

constexpr int corrections_to_canonical(const ArithmeticModel& model, const Range& x) {
  return (x.lo < 0 ? 1 : 0) + bit_length(larger(x.hi, -x.lo - 1) / model.q);
}

/// The next step on the cheapest way into [0, q); none when x is there, or when there is no way.
constexpr Reduction toward_canonical(const ArithmeticModel& model, const Range& x) {
  if (model.canonical().contains(x)) return {};
  if (model.canonical_only()) return model.holds(x) ? Reduction{OpCode::reduce} : Reduction{};
  const Reduction correction = best_correction(model, x);
  const bool can_correct = model.holds(range_after(model, correction, x));
  const Range reduced = model.reduced(x);
  if (model.holds(reduced)) {
    const int saved = corrections_to_canonical(model, x) - corrections_to_canonical(model, reduced);
    const bool shrinks = reduced.magnitude() < x.magnitude();
    if (can_correct ? saved * model.vec.cost.cond_sub > model.reduce_cost : shrinks) return {OpCode::reduce};
  }
  return can_correct ? correction : Reduction{};
}

/// The step that makes room. A signed word does best with values centred on zero. Below q in size a
/// correction gains nothing, and would take turns with `reduce` for ever.
constexpr Reduction toward_smaller(const ArithmeticModel& model, const Range& x) {
  const Int size = x.magnitude();
  if (model.is_signed() && model.reduced(x).magnitude() < size - (size >> 3)) return {OpCode::reduce};
  return model.is_signed() && size < model.q ? Reduction{} : toward_canonical(model, x);
}

/// The next step into a range that holds [0, q). One from -k q up is reached from [0, 2k q).
constexpr Reduction toward(const ArithmeticModel& model, const Range& x, const Range& goal) {
  if (goal.lo < 0 && model.is_signed()) {
    const auto multiple = static_cast<std::uint64_t>(-goal.lo / model.q);
    const Reduction lower{OpCode::lower, multiple};
    const Reduction raise{OpCode::cond_add, 2 * multiple};
    if (multiple > 0 && goal.contains(range_after(model, lower, x))) return lower;
    const bool cheaper = model.vec.cost.cond_sub + 1 < model.reduce_cost;
    if (multiple > 0 && cheaper && goal.contains(range_after(model, lower, range_after(model, raise, x))))
      return raise;
    if (goal.contains(model.reduced(x))) return {OpCode::reduce};
  }
  return toward_canonical(model, x);
}

/// x after that many steps toward smaller, or as many as there are.
constexpr Range range_after_reductions(const ArithmeticModel& model, Range x, int steps) {
  for (; steps > 0; --steps) {
    const Reduction step = toward_smaller(model, x);
    if (step.code != OpCode::none) x = range_after(model, step, x);
  }
  return x;
}

/// A sum of `count` values. Where the word cannot hold it, each term and partial sum goes into [0, q).
constexpr Range sum_range(const ArithmeticModel& model, const Range& term, int count) {
  return model.holds(term.times(count)) ? term.times(count) : model.canonical();
}

NTT_DETAIL_END
