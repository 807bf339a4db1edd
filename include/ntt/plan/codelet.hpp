// Codelet: what a pass does to one tile, as a straight line of steps. The planner writes it, and the kernel
// runs it with a range in every value's type.
#pragma once

#include "ntt/plan/reduction.hpp"

NTT_DETAIL_BEGIN

/// One step. Its result is known by its place in the codelet, and x and y name earlier results.
struct Op {
  OpCode code;
  int x;
  int y;
  std::uint64_t argument;
  int layer;            ///< counted in the direction of travel
  bool canonicalizing;  ///< part of the last step into [0, q)

  /// One of those that a plan counts.
  [[nodiscard]] constexpr bool is_reduction() const {
    return !canonicalizing &&
           (code == OpCode::reduce || code == OpCode::cond_sub || code == OpCode::cond_add);
  }
};

/// One twiddle of a tile: how its value follows from the position of the register that it multiplies.
struct Twiddle {
  enum Kind : std::uint8_t {
    one,
    node,       ///< the root of the factor being split, to some power
    cube_root,  ///< of unity
    offset,     ///< of a twisted butterfly, by its distance into the factor
    twist,      ///< between the negacyclic ring and the cyclic one
  };
  Kind kind;
  int reg;
  int layer;  ///< counted from the pass's first
  int power;
  bool per_lane;
  bool scaled;    ///< also cancels the transform's length and the reducer's factors
  int exchanges;  ///< done before it, which fixes the layout
  int position;   ///< of its first word among the tile's
};

/// Apart from the steps, since a table that is built on first use brings this into the binary.
struct Twiddles {
  Twiddle list[96];
  int count;
  int words;
};

struct Codelet {
  Op ops[640];
  int op_count;
  Twiddles twiddles;

  [[nodiscard]] constexpr const Twiddle& twiddle_of(int step) const {
    return twiddles.list[ops[step].argument];
  }
  /// The register that a step loads or stores, or where its twiddle is.
  [[nodiscard]] constexpr int index_of(int step) const {
    return ops[step].code == OpCode::multiply ? twiddle_of(step).position
                                              : static_cast<int>(ops[step].argument);
  }

  constexpr int append(const Op& op) {
    ops[op_count] = op;
    return op_count++;
  }
  constexpr int append(const Twiddle& twiddle) {
    twiddles.list[twiddles.count] = twiddle;
    return twiddles.count++;
  }
};

/// Stands in for a Codelet while the planner only compares.
struct NoCodelet {
  struct {
    int words;
  } twiddles;

  static constexpr int append(const Op&) { return 0; }
  static constexpr int append(const Twiddle&) { return 0; }
};

/// The range of a step's result, from those of its operands. A load's x is the range in memory.
constexpr Range range_after(const ArithmeticModel& model, const Op& op, const Range& x, const Range& y) {
  switch (op.code) {
    case OpCode::load:
    case OpCode::store: return x;
    case OpCode::zero: return {0, 0};
    case OpCode::add: return x + y;
    case OpCode::subtract: return difference_range(model, x, y, op.argument);
    case OpCode::multiply: return model.product(x);
    case OpCode::split:
    case OpCode::merge: return hull(x, y);
    default: return range_after(model, Reduction{op.code, op.argument}, x);
  }
}

/// Walks a finished codelet under any field, and shows `visit` each step with its range.
/// Returns the range of all that it stores, or Range::unbounded() if a value leaves the word.
template <class Visitor>
constexpr Range replay(const ArithmeticModel& model, const Codelet& codelet, const Range& input,
                       Visitor visit) {
  Range ranges[sizeof codelet.ops / sizeof(Op)] = {};
  Range stored{};
  for (int i = 0; i < codelet.op_count; ++i) {
    const Op& op = codelet.ops[i];
    ranges[i] = range_after(model, op, op.code == OpCode::load ? input : ranges[op.x], ranges[op.y]);
    visit(op, ranges[i]);
    if (!model.holds(ranges[i])) return Range::unbounded();
    if (op.code == OpCode::store) stored = hull(stored, ranges[i]);
  }
  return stored;
}

NTT_DETAIL_END
