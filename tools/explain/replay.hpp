// The ranges of a finished codelet, worked out at run time.
#pragma once

#include <ntt/plan/codelet.hpp>
#include <vector>

namespace explain {

using namespace ntt::detail;

/// The range of a step's result, from those of its operands. A load's x is the range in memory.
inline Range range_of(const ArithmeticModel& model, const Op& op, const Range& x, const Range& y) {
  switch (op.code) {
    case OpCode::load:
    case OpCode::store: return x;
    case OpCode::zero: return {0, 0};
    case OpCode::add: return model.sum(x, y);
    case OpCode::subtract: return difference_range(model, x, y, op.argument);
    case OpCode::multiply: return model.product(x);
    case OpCode::shuffle: return hull(x, y);
    default: return range_after(model, Reduction{op.code, op.argument}, x);
  }
}

/// Shows `visit` each step with its range. Returns false, and stops, if a value leaves the word.
template <class Visitor>
bool replay(const ArithmeticModel& model, const Codelet& codelet, const Range& input, Visitor visit) {
  std::vector<Range> ranges(static_cast<std::size_t>(codelet.op_count));
  const auto of = [&](int step) -> Range& { return ranges[static_cast<std::size_t>(step)]; };
  for (int i = 0; i < codelet.op_count; ++i) {
    const Op& op = codelet.ops[i];
    of(i) = range_of(model, op, op.code == OpCode::load ? input : of(op.x), of(op.y));
    visit(op, of(i));
    if (!model.holds(of(i))) return false;
  }
  return true;
}

}  // namespace explain
