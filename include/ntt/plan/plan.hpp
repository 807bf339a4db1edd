// Product: the whole plan of a job, from the operands' ranges through to the result.
#pragma once

#include <initializer_list>

#include "ntt/plan/placement.hpp"
#include "ntt/plan/toom_plan.hpp"

NTT_DETAIL_BEGIN

/// The decisions, from which the rest follows.
struct Strategy {
  Method method = Method::any;
  bool single = false;  ///< on the back end's vector of one coefficient
  VecModel vec = {};
  Cost cost = 0;

  ToomPlan toom = {};

  int reducer = 0;  ///< its place among the request's
  ArithmeticModel model = {};
  Factorization factors = {};
  Primes primes = {};
  bool lifted = false;    ///< the primes are not q
  bool standard = false;  ///< the transform that Spectrum::values() holds
};

struct Plan : Strategy {
  PlanError error = {};
  ProductSpec product = {};
  TransformSpec left = {};
  TransformSpec right = {};
  BasemulPlan basemul = {};
  TransformSpec inverse = {};
  Range left_output = {};  ///< what the base product reads
  Range right_output = {};
  Stats forward_stats = {};
  Stats inverse_stats = {};
  int rows_at_once = 1;
  bool in_place = false;  ///< each result needs no memory but its own
  std::int64_t scratch_words = 0;
};

/// Whether coefficients must be copied before the first pass can read them: to pad them, or to lift signed
/// ones into an unsigned word.
constexpr bool needs_staging(const TransformSpec& spec, const ArithmeticModel& model, int n,
                             const Operand& operand) {
  return spec.filled != n || (operand.bound != 0 && !model.is_signed());
}

constexpr TransformSpec forward_spec(const RingSpec& ring, const Strategy& choice, const Operand& operand,
                                     bool canonical) {
  const ArithmeticModel& model = choice.model;
  const Range coefficients = operand.coefficients(ring.q);
  const int stride = split_into_passes(choice.factors, choice.vec).shape[0].stride;
  return {
      .factors = choice.factors,
      .twisted = ring.twisted[0],
      .policy = ring.policy,
      .reduce_at = ring.reduce_at[0],
      .input = coefficients.lo < 0 && !model.is_signed() ? model.canonical() : model.absolute(coefficients),
      .filled = (ring.n + stride - 1) / stride * stride,
      .canonical = canonical};
}

constexpr TransformSpec inverse_spec(const RingSpec& ring, const Strategy& choice, const Range& input,
                                     int scale) {
  return {.factors = choice.factors,
          .inverse = true,
          .twisted = ring.twisted[1],
          .policy = ring.policy,
          .reduce_at = ring.reduce_at[1],
          .input = input,
          .scale = scale,
          .canonical = true};
}

constexpr int coefficient_bits(std::uint64_t q) {
  return q - 1 <= 0xffff ? 16 : q - 1 <= 0xffffffff ? 32 : 64;
}

/// Scratch holds the right operands, then the residues of the results, which also serve the first column of
/// left operands, then the other columns of as many rows as the budget allows.
constexpr void plan_scratch(const RingSpec& ring, Plan& plan) {
  const ProductSpec& product = plan.product;
  const std::int64_t length = plan.factors.length();
  plan.in_place = product.to_spectrum ||
                  (!plan.lifted && length == ring.n && plan.vec.word.bits == coefficient_bits(ring.q));
  const std::int64_t fixed = (product.right.transformed ? 0 : product.columns) +
                             (plan.in_place ? 0 : std::int64_t{product.rows} * plan.primes.count);
  const std::int64_t per_row = product.left.transformed ? 0 : product.columns - 1;
  const std::int64_t budget = ring.arch->scratch_budget / (plan.vec.word.bits / 8);
  plan.rows_at_once = product.rows;
  while (plan.rows_at_once > 1 && per_row > 0 && (fixed + plan.rows_at_once * per_row) * length > budget) {
    plan.rows_at_once = largest_proper_divisor(plan.rows_at_once);
  }
  plan.scratch_words = (fixed + plan.rows_at_once * per_row) * length;
}

/// A padded product in one prime can wrap round first, and then scale half as many values. That pays where
/// the inverse's last products cannot hide behind other work.
constexpr Placed place_inverse(const RingSpec& ring, const Plan& plan) {
  const ArithmeticModel& model = plan.model;
  const TransformSpec spec = inverse_spec(ring, plan, plan.basemul.output, model.wide_scale);
  if (plan.vec.in_order && plan.lifted && plan.primes.count == 1 && plan.factors.length() != ring.n &&
      ring.policy == Policy::lazy && !spec.twisted) {
    TransformSpec unscaled = spec;
    unscaled.canonical = false;
    unscaled.unscaled = true;
    const Placed placed = place_reductions(model, unscaled);
    const Range sum = Range::within(2 * placed.schedule.output().magnitude() + model.q);
    if (!placed.schedule.stats.overflow.happened && model.holds(sum) && model.holds(model.product(sum)))
      return placed;
  }
  return place_reductions(model, spec);
}

constexpr Plan refused(const Overflow& overflow) {
  return {{}, {.code = ErrorCode::overflow, .overflow = overflow}};
}

/// Places every reduction of a job, under choices already made.
constexpr Plan complete(const RingSpec& ring, const Strategy& choice, const ProductSpec& product) {
  Plan plan{choice, {}, product};
  if (choice.method != Method::ntt) {
    plan.scratch_words = 3 * choice.toom.size() + choice.toom.scratch_words();
    return plan;
  }
  const ArithmeticModel& model = choice.model;
  const auto forward = [&](const Operand& operand, TransformSpec& spec) {
    if (operand.transformed) return model.canonical();
    const auto [placed, schedule] = place_reductions(model, forward_spec(ring, choice, operand, false));
    spec = placed;
    plan.forward_stats.reductions = larger(plan.forward_stats.reductions, schedule.stats.reductions);
    add_to(plan.forward_stats, schedule.stats, 0);
    return schedule.output();
  };
  plan.left_output = plan.right_output = forward(product.left, plan.left);
  plan.right = plan.left;
  if (product.right.bound != product.left.bound || product.right.transformed != product.left.transformed) {
    plan.right_output = forward(product.right, plan.right);
  }
  if (plan.forward_stats.overflow.happened) return refused(plan.forward_stats.overflow);

  // Fixed reductions are checked against a plain product and a stored spectrum, so any other sum becomes
  // canonical.
  const bool plain =
      product.columns == 1 && !product.uses_spectra() && product.left.bound + product.right.bound == 0;
  const bool canonical = product.to_spectrum || (ring.policy == Policy::fixed && !plain);
  plan.basemul = plan_basemul(model, choice.factors.block, product.columns, plan.left_output,
                              plan.right_output, canonical);
  if (!plan.basemul.feasible) return {{}, {ErrorCode::word, static_cast<std::uint64_t>(model.bits())}};
  plan.forward_stats.reductions += std::int64_t{choice.factors.length()} *
                                   larger(plan.basemul.left_reductions, plan.basemul.right_reductions);

  if (!product.to_spectrum) {
    const Placed inverse = place_inverse(ring, plan);
    plan.inverse = inverse.spec;
    plan.inverse_stats = inverse.schedule.stats;
    if (plan.inverse_stats.overflow.happened) return refused(plan.inverse_stats.overflow);
  }
  plan_scratch(ring, plan);
  return plan;
}

NTT_DETAIL_END
