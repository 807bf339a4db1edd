// Allocation: a codelet fitted to a processor that runs instructions in order, and has few registers.
#pragma once

#include <initializer_list>

#include "ntt/plan/codelet.hpp"

NTT_DETAIL_BEGIN

/// What becomes of one step and of its result.
struct Placement {
  int first_use;
  int last_use;
  bool parked;   ///< the result waits in a spare register until its first use
  bool fetches;  ///< a product, by another twiddle than the one before
};

struct Allocation {
  static constexpr int most_steps = sizeof(Codelet::ops) / sizeof(Op);

  Placement step[most_steps];
  int order[most_steps];  ///< loads move up to run back to back, where each after the first takes one cycle
  int parked;
};

constexpr bool has_operands(const Op& op) { return op.code != OpCode::load && op.code != OpCode::zero; }

/// Whether steps i and i + 1 replace two values by two others, and so need no more registers than before.
constexpr bool starts_pair(const Codelet& codelet, int i) {
  if (i + 1 >= codelet.op_count) return false;
  const Op& first = codelet.ops[i];
  const Op& second = codelet.ops[i + 1];
  return has_operands(first) && first.x != first.y && first.x == second.x && first.y == second.y;
}

constexpr void find_uses(const Codelet& codelet, Allocation& plan) {
  int twiddle = -1;
  for (int i = 0; i < codelet.op_count; ++i) {
    const Op& op = codelet.ops[i];
    if (!has_operands(op)) continue;
    for (const int operand : {op.x, op.y}) {
      if (plan.step[operand].first_use == 0) plan.step[operand].first_use = i;
      plan.step[operand].last_use = i;
    }
    if (op.code != OpCode::multiply) continue;
    plan.step[i].fetches = codelet.index_of(i) != twiddle;
    twiddle = codelet.index_of(i);
  }
}

/// Keeps at most `registers` values at hand. Where there are more, it parks the one needed last.
constexpr Allocation allocate_registers(const Codelet& codelet, int registers, bool has_spares) {
  Allocation plan{};
  find_uses(codelet, plan);
  int live[Allocation::most_steps] = {};  // after each step
  const auto count = [&](int from, int to, int change) {
    for (int i = from; i < to; ++i) live[i] += change;
  };
  const auto excess = [&](int i) { return live[i] - registers - (starts_pair(codelet, i) ? 1 : 0); };
  for (int i = 0; i < codelet.op_count; ++i) count(i, plan.step[i].last_use, 1);

  for (int i = 0; has_spares && i < codelet.op_count; ++i) {
    while (excess(i) > 0) {
      int chosen = -1;
      for (int j = 0, furthest = i + 2; j <= i; ++j) {
        if (plan.step[j].parked || plan.step[j].first_use <= furthest) continue;
        chosen = j;
        furthest = plan.step[j].first_use;
      }
      if (chosen < 0) break;
      plan.step[chosen].parked = true;
      ++plan.parked;
      count(chosen, plan.step[chosen].first_use, -1);
    }
  }

  bool placed[Allocation::most_steps] = {};
  for (int i = 0, next = 0; i < codelet.op_count; ++i) {
    if (placed[i]) continue;
    plan.order[next++] = i;
    for (int j = i + 1; codelet.ops[i].code == OpCode::load && j < codelet.op_count; ++j) {
      if (codelet.ops[j].code != OpCode::load) continue;
      bool has_room = true;
      for (int k = i; k < j; ++k) has_room = has_room && excess(k) < 0;
      if (!has_room) break;
      count(i, j, 1);
      placed[j] = true;
      plan.order[next++] = j;
    }
  }
  return plan;
}

NTT_DETAIL_END
