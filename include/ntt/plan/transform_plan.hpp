// TransformPlan: one direction of a transform, pass by pass, with the range of what each one stores.
#pragma once

#include <initializer_list>

#include "ntt/plan/butterflies.hpp"

NTT_DETAIL_BEGIN

/// What memory holds between passes. Under Gentleman-Sande only the first few places of each group, its head,
/// hold the longest sums. A plan may treat their columns apart, and so reduce nothing else.
struct Bounds {
  Range head;
  Range rest;

  [[nodiscard]] constexpr Range all() const { return hull(head, rest); }
};

struct PassPlan {
  PassShape shape;
  int early;
  Bounds input;
  Bounds output;
  int twiddle_words;  ///< of one tile
  Stats stats;        ///< over the whole length
  std::uint64_t reduce_at;
  int head_columns;

  [[nodiscard]] constexpr TileSpec tile(bool head) const {
    return {shape, head ? input.head : input.rest, early, reduce_at, too_large, head ? 0 : head_columns};
  }
};

/// Passes in the order that they run. The spec holds all that was decided, so the rest follows with no
/// search.
struct TransformPlan {
  TransformSpec spec;
  PassPlan passes[max_passes];
  int count;

  Stats stats;

  [[nodiscard]] constexpr Range output() const { return passes[count - 1].output.all(); }
};

/// Whether a tile from the head's columns stores this register into a head.
constexpr bool stays_in_head(const PassShape& shape, int reg, int head) { return reg * shape.stride < head; }

/// Whether each pass takes up the groups of the one before, and the heads where that one left them.
constexpr bool passes_line_up(const TransformPlan& plan, int width) {
  const TransformSpec& spec = plan.spec;
  if (spec.head % width != 0 || (spec.head != 0 && !spec.inverse)) return false;
  int size = spec.factors.length();
  for (int i = 0; i < plan.count; ++i) {
    const PassShape& shape = plan.passes[spec.inverse ? plan.count - 1 - i : i].shape;
    if (shape.group() != size || shape.stride % width != 0) return false;
    const int head = spec.head_columns(shape);
    if (head % width != 0 || (head != 0 && spec.twisted)) return false;
    if (spec.head > shape.stride && spec.head % shape.stride != 0) return false;
    size = shape.stride;
  }
  return size == larger(width, spec.factors.block);
}

constexpr void add_to(Stats& total, const Stats& part, std::int64_t copies) {
  total.reductions += part.reductions * copies;
  total.peak = larger(total.peak, part.peak);
  if (!total.overflow.happened) total.overflow = part.overflow;
}

constexpr PassPlan plan_pass(const ArithmeticModel& model, const TransformSpec& spec, const PassShape& shape,
                             const Bounds& input, int early) {
  PassPlan pass{shape, early, input, {}, 0, {}, spec.reduce_at, spec.head_columns(shape)};
  for (const bool in_head : {true, false}) {
    const int columns = in_head ? pass.head_columns : shape.stride - pass.head_columns;
    if (columns == 0) continue;
    NoCodelet record{};
    const TileSpec tile = pass.tile(in_head);
    const ButterflyWriter<NoCodelet> writer(model, spec, tile, record);
    for (int reg = 0; reg < shape.registers; ++reg) {
      Range& stored = in_head && stays_in_head(shape, reg, spec.head) ? pass.output.head : pass.output.rest;
      stored = hull(stored, writer.stored(reg));
    }
    pass.twiddle_words = record.twiddles.words;
    add_to(pass.stats, writer.stats(), std::int64_t{columns} * (spec.factors.length() / shape.group()));
  }
  return pass;
}

/// Has `revise(plan, index)` look at each pass before the next is planned.
template <class Revise>
constexpr TransformPlan plan_transform(const ArithmeticModel& model, const TransformSpec& spec,
                                       Revise revise) {
  const PassShapes shapes = split_into_passes(spec.factors, model.vec, spec.merge);
  TransformPlan plan{spec, {}, shapes.count, {}};
  Bounds bounds{spec.inverse && spec.head == 0 ? Range{} : spec.input, spec.input};
  for (int i = 0; i < shapes.count; ++i) {
    const PassShape& shape = shapes.shape[spec.inverse ? shapes.count - 1 - i : i];
    plan.passes[i] = plan_pass(model, spec, shape, bounds, spec.early[i]);
    revise(plan, i);
    bounds = plan.passes[i].output;
    if (plan.passes[i].stats.overflow.happened) break;
  }
  for (int i = 0; i < shapes.count; ++i) add_to(plan.stats, plan.passes[i].stats, 1);
  plan.stats.overflow.inverse = spec.inverse;
  return plan;
}

/// Reduces where the spec says, and beyond that only at the last moment.
constexpr TransformPlan plan_transform(const ArithmeticModel& model, const TransformSpec& spec) {
  return plan_transform(model, spec, [](TransformPlan&, int) {});
}

NTT_DETAIL_END
