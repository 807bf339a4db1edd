// Schedule: one direction of a transform, pass by pass, with its reductions placed.
#pragma once

#include <initializer_list>

#include "ntt/plan/tile.hpp"

NTT_DETAIL_BEGIN

/// What memory holds between passes. Under Gentleman-Sande only the first few places of each group, its head,
/// hold the longest sums. A schedule may treat their columns apart, and so reduce nothing else.
struct Bounds {
  Range head;
  Range rest;

  [[nodiscard]] constexpr Range all() const { return hull(head, rest); }
};

struct Pass {
  PassShape shape;
  int early;
  Bounds input;
  Bounds output;
  int twiddle_words;  ///< of one tile
  Tally tally;        ///< over the whole length
  std::uint64_t reduce_at;

  [[nodiscard]] constexpr TileSpec tile(bool head) const {
    return {shape, head ? input.head : input.rest, early, reduce_at};
  }
};

/// Passes in the order that they run.
struct Schedule {
  Pass passes[max_passes];
  int count;
  int head;  ///< places in a head
  Tally tally;

  [[nodiscard]] constexpr Range output() const { return passes[count - 1].output.all(); }
};

/// Whether a tile from the head's columns stores this register into a head.
constexpr bool stays_in_head(const PassShape& shape, int reg, int head) { return reg * shape.stride < head; }

constexpr void add_to(Tally& total, const Tally& part, std::int64_t copies) {
  total.reductions += part.reductions * copies;
  total.peak = larger(total.peak, part.peak);
  if (!total.overflow.happened) total.overflow = part.overflow;
}

constexpr Pass plan_pass(const Field& field, const TransformSpec& spec, const PassShape& shape,
                         const Bounds& input, int head, int early) {
  Pass pass{shape, early, input, {}, 0, {}, spec.reduce_at};
  const int head_columns = smaller(head, shape.stride);
  for (const bool in_head : {true, false}) {
    const int columns = in_head ? head_columns : shape.stride - head_columns;
    if (columns == 0) continue;
    NoProgram sink{};
    const TileSpec tile = pass.tile(in_head);
    const TileWriter<NoProgram> writer(field, spec, tile, sink);
    for (int reg = 0; reg < shape.registers; ++reg) {
      Range& stored = in_head && stays_in_head(shape, reg, head) ? pass.output.head : pass.output.rest;
      stored = hull(stored, writer.stored(reg));
    }
    pass.twiddle_words = sink.twiddle_words;
    add_to(pass.tally, writer.tally(), std::int64_t{columns} * (spec.geometry.length() / shape.group()));
  }
  return pass;
}

/// Where a pass has to reduce, tries whether a few early reductions make more of them needless.
constexpr void try_early_reductions(const Field& field, const TransformSpec& spec, Schedule& schedule,
                                    int index) {
  Pass& pass = schedule.passes[index];
  const bool on_entry = spec.multiplies_first();
  // Where the word is so tight that each butterfly reduces, nothing lasts, and trying would cost compile
  // time.
  const std::int64_t operands =
      std::int64_t{spec.geometry.length()} * (pass.shape.layers + pass.shape.exchanges);
  if ((!on_entry && index == 0) || 4 * pass.tally.reductions >= 3 * operands) return;
  Pass& before = schedule.passes[on_entry ? index : index - 1];
  const auto total = [&](const Pass& first, const Pass& second) {
    return second.tally.reductions + (on_entry ? 0 : first.tally.reductions);
  };
  const std::int64_t unavoidable = on_entry ? 0 : before.tally.reductions;
  const std::int64_t each = spec.geometry.length() / before.shape.registers;
  for (int early = 1; early <= 4 && unavoidable + early * each < total(before, pass); early *= 2) {
    const Pass first = plan_pass(field, spec, before.shape, before.input, 0, early);
    const Pass second = on_entry ? first : plan_pass(field, spec, pass.shape, first.output, 0, 0);
    if (second.tally.overflow.happened || total(first, second) >= total(before, pass)) continue;
    before = first;
    pass = second;
  }
}

/// Without `tuned` it reduces only at the last moment, which is enough to learn whether the word will do.
constexpr Schedule schedule_with_head(const Field& field, const TransformSpec& spec, int head,
                                      bool tuned = true) {
  const PassShapes shapes = split_into_passes(spec.geometry, field.lane);
  Schedule schedule{{}, shapes.count, head, {}};
  Bounds bounds{head == 0 ? Range{} : spec.input, spec.input};
  for (int i = 0; i < shapes.count; ++i) {
    const PassShape& shape = shapes.shape[spec.inverse ? shapes.count - 1 - i : i];
    schedule.passes[i] = plan_pass(field, spec, shape, bounds, head, 0);
    if (tuned && spec.policy == Policy::lazy && head == 0) try_early_reductions(field, spec, schedule, i);
    bounds = schedule.passes[i].output;
  }
  for (int i = 0; i < shapes.count; ++i) add_to(schedule.tally, schedule.passes[i].tally, 1);
  schedule.tally.overflow.inverse = spec.inverse;
  return schedule;
}

/// Under K-RED products grow as fast as sums, so every value is soon due. Where one reduction would last a
/// value to the end, tries reducing them all in the first layer that needs any.
constexpr Schedule schedule_without_head(const Field& field, TransformSpec spec) {
  const Schedule greedy = schedule_with_head(field, spec, 0);
  const int length = spec.geometry.length();
  if (spec.policy != Policy::lazy || greedy.tally.reductions <= length || field.word.hi / field.q < length)
    return greedy;
  spec.policy = Policy::fixed;
  spec.reduce_at = std::uint64_t{1} << schedule_with_head(field, spec, 0).tally.overflow.layer;
  const Schedule once = schedule_with_head(field, spec, 0);
  return once.tally.overflow.happened ? greedy : once;
}

constexpr Schedule plan_schedule(const Field& field, const TransformSpec& spec) {
  const Schedule plain = schedule_without_head(field, spec);
  const int length = spec.geometry.length();
  if (plain.tally.reductions == 0 || !spec.inverse || spec.twisted || spec.policy != Policy::lazy)
    return plain;

  // Past a head of h places, no sum has more than length / 2h products. A head doubles the code, so it has
  // to be a small part of the data.
  const Int room = field.word.hi / field.product(field.word).magnitude();
  int head = larger(field.lane.width, spec.geometry.block);
  while (head < length && room * 2 * head < length) head *= 2;
  if (head * 64 > length) return plain;
  const Schedule headed = schedule_with_head(field, spec, head);
  return !headed.tally.overflow.happened && headed.tally.reductions < plain.tally.reductions ? headed : plain;
}

NTT_DETAIL_END
