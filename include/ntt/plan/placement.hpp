// The search for places where a few reductions, made sooner than needed, spare many later ones.
#pragma once

#include "ntt/plan/basemul_plan.hpp"
#include "ntt/plan/transform_plan.hpp"
#include "ntt/plan/tuning.hpp"

NTT_DETAIL_BEGIN

constexpr void keep_if_better(const ArithmeticModel& model, const TransformSpec& spec, TransformPlan& best) {
  const TransformPlan tried = plan_transform(model, spec);
  if (tried.stats.overflow.happened) return;
  if (best.stats.overflow.happened || tried.stats.reductions < best.stats.reductions) best = tried;
}

/// Where a pass has to reduce, tries reducing the first few registers of its tile, or of the one before.
constexpr void try_early_reductions(const ArithmeticModel& model, const TransformSpec& spec,
                                    TransformPlan& plan, int index) {
  PassPlan& pass = plan.passes[index];
  const bool on_entry = spec.multiplies_first();
  // Where the word is so tight that each butterfly reduces, nothing lasts, and trying would cost compile
  // time.
  const std::int64_t operands =
      std::int64_t{spec.factors.length()} * (pass.shape.layers + pass.shape.exchanges);
  if ((!on_entry && index == 0) || 4 * pass.stats.reductions >= 3 * operands) return;
  PassPlan& before = plan.passes[on_entry ? index : index - 1];
  const auto total = [&](const PassPlan& first, const PassPlan& second) {
    return second.stats.reductions + (on_entry ? 0 : first.stats.reductions);
  };
  const std::int64_t unavoidable = on_entry ? 0 : before.stats.reductions;
  const std::int64_t each = spec.factors.length() / before.shape.registers;
  for (int early = 1; early <= 4 && unavoidable + early * each < total(before, pass); early *= 2) {
    const PassPlan first = plan_pass(model, spec, before.shape, before.input, early);
    const PassPlan second = on_entry ? first : plan_pass(model, spec, pass.shape, first.output, 0);
    if (second.stats.overflow.happened || total(first, second) >= total(before, pass)) continue;
    before = first;
    pass = second;
  }
}

/// Where products grow as fast as sums, as under K-RED, every value is soon due. If one reduction can last a
/// value to the end, tries reducing them all in the first layer that needs any.
constexpr void try_one_layer(const ArithmeticModel& model, TransformSpec spec, TransformPlan& best) {
  const int length = spec.factors.length();
  if (best.stats.reductions <= length || model.word.hi / model.q < length) return;
  TransformSpec unreduced = spec;
  unreduced.policy = Policy::fixed;
  spec.reduce_at = std::uint64_t{1} << plan_transform(model, unreduced).stats.overflow.layer;
  keep_if_better(model, spec, best);
}

/// Past a head of h places, no sum of an inverse has more than length / 2h products. A head doubles the code,
/// so it has to be a small part of the data.
constexpr void try_head(const ArithmeticModel& model, TransformSpec spec, TransformPlan& best) {
  if (best.stats.reductions == 0 || !spec.inverse || spec.twisted) return;
  const int length = spec.factors.length();
  const Int room = model.word.hi / model.product(model.word).magnitude();
  spec.head = larger(model.vec.width, spec.factors.block);
  while (spec.head < length && room * 2 * spec.head < length) spec.head *= 2;
  if (spec.head <= length / tuning::length_over_head) keep_if_better(model, spec, best);
}

/// Folds after the last layer: an inverse's spare corrections on the way into [0, q), and a forward
/// transform's make room for the base product.
constexpr int last_folds_for(const ArithmeticModel& model, const TransformSpec& spec, Range x) {
  for (int folds = 0;; ++folds) {
    const Range folded = model.fold_range(model, x);
    const int block = spec.factors.block;
    const Range window = window_range(model, block, x);
    const bool helps =
        spec.inverse ? corrections_to_canonical(model, folded) < corrections_to_canonical(model, x)
                     : !model.holds(window) || !model.holds(model.reduced_wide((x * window).times(block)));
    if (!helps || 2 * folded.magnitude() > x.magnitude()) return folds;
    x = folded;
  }
}

/// Longa and Naehrig's way: every value is folded before a layer that would overflow, and the inverse's last
/// twiddles cancel all the factors. The plan has an overflow where that is not enough.
constexpr TransformPlan place_folds(const ArithmeticModel& model, TransformSpec spec) {
  const bool canonical = std::exchange(spec.canonical, false);
  spec.policy = Policy::fixed;
  // A fold changes no earlier pass, so only its own is planned again.
  const auto add_folds = [&](TransformPlan& so_far, int index) {
    for (PassPlan& pass = so_far.passes[index]; pass.stats.overflow.happened;) {
      const std::uint64_t layer = std::uint64_t{1} << pass.stats.overflow.layer;
      if ((spec.fold_at & layer) != 0 || spec.factors.layers() == 0) return;
      spec.fold_at |= layer;
      pass = plan_pass(model, spec, pass.shape, pass.input, pass.early);
    }
  };
  const TransformPlan plan = plan_transform(model, spec, add_folds);
  if (plan.stats.overflow.happened) return plan;
  spec.last_folds = last_folds_for(model, spec, plan.output());
  spec.canonical = canonical;
  return plan_transform(model, spec);
}

/// Takes a spec with nothing decided yet.
constexpr TransformPlan place_reductions(const ArithmeticModel& model, const TransformSpec& spec) {
  if (spec.policy != Policy::lazy || model.canonical_only()) return plan_transform(model, spec);
  if (model.folds && (spec.scales() || spec.may_keep_factor)) {
    const TransformPlan folded = place_folds(model, spec);
    if (!folded.stats.overflow.happened) return folded;
  }
  TransformPlan best = plan_transform(
      model, spec, [&](TransformPlan& plan, int index) { try_early_reductions(model, spec, plan, index); });
  for (int i = 0; i < best.count; ++i) best.spec.early[i] = best.passes[i].early;
  try_one_layer(model, spec, best);
  try_head(model, spec, best);
  return best;
}

NTT_DETAIL_END
