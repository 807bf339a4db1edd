// The steps that kernels take, and the range of each one's result. The planner works these out for itself.
#pragma once

#include "ntt/reduce/reducer.hpp"

NTT_DETAIL_BEGIN

enum class OpCode : std::uint8_t {
  none,
  load,   ///< register `argument` of the tile
  store,  ///< x, to register `argument`
  zero,
  add,       ///< x + y
  subtract,  ///< x - y + argument q
  multiply,  ///< x times twiddle `argument`
  reduce,    ///< the reducer's own step
  fold,      ///< the reducer's step that raises the scale by one
  cond_sub,  ///< x - argument q, where that is not negative
  cond_add,  ///< x + argument q, where x is negative
  lower,     ///< x - argument q
  shuffle,   ///< of x and y, by the Relayout `argument` (plan/layout.hpp)
};

/// One step that keeps the residue and shrinks the range.
struct Reduction {
  OpCode code = OpCode::none;
  std::uint64_t multiple = 0;
};

/// Each answers Range::unbounded() to operands that the step cannot take.
namespace proved {

/// Of x + y.
constexpr Range sum(const ArithmeticModel& model, const Range& x, const Range& y) {
  if (!model.reducer->needs_no_room) return {x.lo + y.lo, x.hi + y.hi};
  const Range residues{0, model.q - 1};
  return residues.contains(hull(x, y)) ? residues : Range::unbounded();
}

/// Of x - y + offset q. Integers may wrap on the way there, but a double would round.
constexpr Range difference(const ArithmeticModel& model, const Range& x, const Range& y,
                           std::uint64_t offset) {
  if (model.reducer->needs_no_room) return offset == 0 ? sum(model, x, y) : Range::unbounded();
  if (offset == 0) return {x.lo - y.hi, x.hi - y.lo};
  const Int added = Int{offset} * model.q;
  if (model.vec.word.is_float && larger(added, x.hi + added) > model.word.hi) return Range::unbounded();
  return {x.lo + added - y.hi, x.hi + added - y.lo};
}

/// Of x after one reduction.
constexpr Range reduction(const ArithmeticModel& model, const Reduction& step, const Range& x) {
  if (step.code == OpCode::reduce) return model.reducer->reduce_range(model, x);
  if (step.code == OpCode::fold) return model.folds ? model.fold_range(model, x) : Range::unbounded();
  const Int amount = Int{step.multiple} * model.q;
  if (model.vec.word.is_float && amount > model.word.hi) return Range::unbounded();
  if (step.code == OpCode::lower) return {x.lo - amount, x.hi - amount};

  // A correction leaves some numbers below `amount`, and the others no larger than the largest is left.
  Int largest = too_large;
  if (step.code == OpCode::cond_sub && x.lo >= 0) largest = larger(amount - 1, x.hi - amount);
  if (step.code == OpCode::cond_add && x.lo + amount >= 0) largest = larger(amount - 1, x.hi);
  return largest <= model.vec.largest_corrected() ? Range{0, largest} : Range::unbounded();
}

}  // namespace proved

NTT_DETAIL_END
