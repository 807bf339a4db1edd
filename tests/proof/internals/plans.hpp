// Running the planner at run time, and walking what it wrote.
#pragma once

#include <ntt/ntt.hpp>
#include <vector>

#include "../../../tools/explain/replay.hpp"

namespace internals {

using namespace ntt::detail;

template <class... Tags>
RingSpec ring_spec(std::uint64_t q, int n, const ArchModel& arch = arch_model<ScalarArch>) {
  RingSpec ring{{.q = q, .n = n}, &arch, false, DefaultReducers::reducers};
  (Option<Tags>::apply(ring), ...);
  return ring;
}

/// Whatever used the result of that step gets its operand instead.
constexpr Codelet without_step(Codelet codelet, int step) {
  for (int i = step + 1; i < codelet.op_count; ++i) {
    for (int* operand : {&codelet.ops[i].x, &codelet.ops[i].y}) {
      if (*operand == step) *operand = codelet.ops[step].x;
    }
  }
  codelet.ops[step] = {OpCode::zero, 0, 0, 0, 0, false};
  return codelet;
}

/// The codelet of one pass, for one kind of column.
struct Stretch {
  int pass;
  bool in_head;
  std::int64_t copies;
  Codelet codelet;
};

inline std::vector<Stretch> stretches_of(const ArithmeticModel& model, const TransformSpec& spec,
                                         const TransformPlan& schedule) {
  std::vector<Stretch> stretches;
  for (int p = 0; p < schedule.count; ++p) {
    const PassPlan& pass = schedule.passes[p];
    const int head = pass.head_columns;
    const std::int64_t groups = spec.factors.length() / pass.shape.group();
    for (const bool in_head : {true, false}) {
      const int columns = in_head ? head : pass.shape.stride - head;
      if (columns > 0)
        stretches.push_back({p, in_head, groups * columns, write_codelet(model, spec, pass.tile(in_head))});
    }
  }
  return stretches;
}

struct Walk {
  bool fits = true;
  Range output = {};
  Int peak = 0;
  std::int64_t reductions = 0;
};

/// Replays the codelets from the transform's input alone. It takes no range from the schedule.
inline Walk walk(const ArithmeticModel& model, const TransformSpec& spec, const TransformPlan& schedule,
                 const std::vector<Stretch>& stretches) {
  Walk result;
  Bounds loaded{spec.input, spec.input};
  Bounds stored{};
  for (const Stretch& stretch : stretches) {
    if (&stretch != stretches.data() && stretch.pass != (&stretch - 1)->pass)
      loaded = std::exchange(stored, {});
    const PassShape& shape = schedule.passes[stretch.pass].shape;
    const auto visit = [&](const Op& op, const Range& range) {
      result.peak = larger(result.peak, range.magnitude());
      if (op.is_reduction()) result.reductions += stretch.copies;
      if (op.code != OpCode::store) return;
      const bool head = stretch.in_head && static_cast<int>(op.argument) * shape.stride < spec.head;
      Range& target = head ? stored.head : stored.rest;
      target = hull(target, range);
    };
    if (!explain::replay(model, stretch.codelet, stretch.in_head ? loaded.head : loaded.rest, visit))
      return {false};
  }
  result.output = stored.all();
  return result;
}

}  // namespace internals
