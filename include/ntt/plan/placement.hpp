// The search for places where a few reductions, made sooner than needed, spare many later ones.
#pragma once

#include "ntt/plan/schedule.hpp"

NTT_DETAIL_BEGIN

/// The spec holds all that was decided, so a kernel gets the same schedule from it with no search.
struct Placed {
  TransformSpec spec;
  Schedule schedule;

  constexpr void keep_if_better(const Field& field, const TransformSpec& other) {
    const Schedule tried = plan_schedule(field, other);
    if (!tried.tally.overflow.happened && tried.tally.reductions < schedule.tally.reductions)
      *this = {other, tried};
  }
};

/// Where a pass has to reduce, tries reducing the first few registers of its tile, or of the one before.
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
    const Pass first = plan_pass(field, spec, before.shape, before.input, early);
    const Pass second = on_entry ? first : plan_pass(field, spec, pass.shape, first.output, 0);
    if (second.tally.overflow.happened || total(first, second) >= total(before, pass)) continue;
    before = first;
    pass = second;
  }
}

/// Where products grow as fast as sums, as under K-RED, every value is soon due. If one reduction can last a
/// value to the end, tries reducing them all in the first layer that needs any.
constexpr void try_one_layer(const Field& field, TransformSpec spec, Placed& best) {
  const int length = spec.geometry.length();
  if (best.schedule.tally.reductions <= length || field.word.hi / field.q < length) return;
  TransformSpec unreduced = spec;
  unreduced.policy = Policy::fixed;
  spec.reduce_at = std::uint64_t{1} << plan_schedule(field, unreduced).tally.overflow.layer;
  best.keep_if_better(field, spec);
}

/// Past a head of h places, no sum of an inverse has more than length / 2h products. A head doubles the code,
/// so it has to be a small part of the data.
constexpr void try_head(const Field& field, TransformSpec spec, Placed& best) {
  if (best.schedule.tally.reductions == 0 || !spec.inverse || spec.twisted) return;
  const int length = spec.geometry.length();
  const Int room = field.word.hi / field.product(field.word).magnitude();
  spec.head = larger(field.lane.width, spec.geometry.block);
  while (spec.head < length && room * 2 * spec.head < length) spec.head *= 2;
  if (spec.head * 64 <= length) best.keep_if_better(field, spec);
}

/// Takes a spec with nothing decided yet.
constexpr Placed place_reductions(const Field& field, const TransformSpec& spec) {
  if (spec.policy != Policy::lazy) return {spec, plan_schedule(field, spec)};
  Placed best{spec, plan_schedule(field, spec, [&](Schedule& schedule, int index) {
                try_early_reductions(field, spec, schedule, index);
              })};
  for (int i = 0; i < best.schedule.count; ++i) best.spec.early[i] = best.schedule.passes[i].early;
  try_one_layer(field, spec, best);
  try_head(field, spec, best);
  return best;
}

NTT_DETAIL_END
