// Product: the whole plan of a job, from the operands' ranges through to the result.
#pragma once

#include <initializer_list>

#include "ntt/plan/ladder.hpp"
#include "ntt/plan/placement.hpp"

NTT_DETAIL_BEGIN

/// The decisions, from which the rest follows.
struct Choice {
  Method method = Method::any;
  bool single = false;  ///< on the back end's lane of one coefficient
  LaneModel lane = {};
  Cost cost = 0;

  Ladder ladder = {};

  int reducer = 0;  ///< its place among the request's
  Field field = {};
  Geometry geometry = {};
  Primes primes = {};
  bool lifted = false;    ///< the primes are not q
  bool standard = false;  ///< the transform that Spectrum::values() holds
};

struct Product : Choice {
  Refusal refusal = {};
  Job job = {};
  TransformSpec left = {};
  TransformSpec right = {};
  Base base = {};
  TransformSpec inverse = {};
  Range left_output = {};  ///< what the base product reads
  Range right_output = {};
  Tally forward_tally = {};
  Tally inverse_tally = {};
  int rows_at_once = 1;
  bool in_place = false;  ///< each result needs no memory but its own
  std::int64_t scratch_words = 0;
};

/// Whether coefficients must be copied before the first pass can read them: to pad them, or to lift signed
/// ones into an unsigned word.
constexpr bool needs_staging(const TransformSpec& spec, const Field& field, int n, const Operand& operand) {
  return spec.filled != n || (operand.bound != 0 && !field.is_signed());
}

constexpr TransformSpec forward_spec(const Request& request, const Choice& choice, const Operand& operand,
                                     bool canonical) {
  const Field& field = choice.field;
  const Range coefficients = operand.coefficients(request.q);
  const int stride = split_into_passes(choice.geometry, choice.lane).shape[0].stride;
  return {
      .geometry = choice.geometry,
      .twisted = request.twisted[0],
      .policy = request.policy,
      .reduce_at = request.reduce_at[0],
      .input = coefficients.lo < 0 && !field.is_signed() ? field.canonical() : field.absolute(coefficients),
      .filled = (request.n + stride - 1) / stride * stride,
      .canonical = canonical};
}

constexpr TransformSpec inverse_spec(const Request& request, const Choice& choice, const Range& input,
                                     int scale) {
  return {.geometry = choice.geometry,
          .inverse = true,
          .twisted = request.twisted[1],
          .policy = request.policy,
          .reduce_at = request.reduce_at[1],
          .input = input,
          .scale = scale,
          .canonical = true};
}

constexpr int coefficient_bits(std::uint64_t q) {
  return q - 1 <= 0xffff ? 16 : q - 1 <= 0xffffffff ? 32 : 64;
}

/// Scratch holds the right operands, then the residues of the results, which also serve the first column of
/// left operands, then the other columns of as many rows as the budget allows.
constexpr void plan_scratch(const Request& request, Product& plan) {
  const Job& job = plan.job;
  const std::int64_t length = plan.geometry.length();
  plan.in_place = job.to_spectrum ||
                  (!plan.lifted && length == request.n && plan.lane.word.bits == coefficient_bits(request.q));
  const std::int64_t fixed = (job.right.transformed ? 0 : job.columns) +
                             (plan.in_place ? 0 : std::int64_t{job.rows} * plan.primes.count);
  const std::int64_t per_row = job.left.transformed ? 0 : job.columns - 1;
  const std::int64_t budget = request.arch->scratch_budget / (plan.lane.word.bits / 8);
  plan.rows_at_once = job.rows;
  while (plan.rows_at_once > 1 && per_row > 0 && (fixed + plan.rows_at_once * per_row) * length > budget) {
    plan.rows_at_once = largest_proper_divisor(plan.rows_at_once);
  }
  plan.scratch_words = (fixed + plan.rows_at_once * per_row) * length;
}

/// A padded product in one prime can wrap round first, and then scale half as many values. That pays where
/// the inverse's last products cannot hide behind other work.
constexpr Placed place_inverse(const Request& request, const Product& plan) {
  const Field& field = plan.field;
  const TransformSpec spec = inverse_spec(request, plan, plan.base.output, field.narrow_scale);
  if (plan.lane.in_order && plan.lifted && plan.primes.count == 1 && plan.geometry.length() != request.n &&
      request.policy == Policy::lazy && !spec.twisted) {
    TransformSpec unscaled = spec;
    unscaled.canonical = false;
    unscaled.unscaled = true;
    const Placed placed = place_reductions(field, unscaled);
    const Range sum = Range::within(2 * placed.schedule.output().magnitude() + field.q);
    if (!placed.schedule.tally.overflow.happened && field.holds(sum) && field.holds(field.product(sum)))
      return placed;
  }
  return place_reductions(field, spec);
}

constexpr Product refused(const Overflow& overflow) {
  return {{}, {.fault = Fault::overflow, .overflow = overflow}};
}

/// Places every reduction of a job, under choices already made.
constexpr Product complete(const Request& request, const Choice& choice, const Job& job) {
  Product plan{choice, {}, job};
  if (choice.method != Method::ntt) {
    plan.scratch_words = 3 * choice.ladder.size() + choice.ladder.scratch_words();
    return plan;
  }
  const Field& field = choice.field;
  const auto forward = [&](const Operand& operand, TransformSpec& spec) {
    if (operand.transformed) return field.canonical();
    const auto [placed, schedule] = place_reductions(field, forward_spec(request, choice, operand, false));
    spec = placed;
    plan.forward_tally.reductions = larger(plan.forward_tally.reductions, schedule.tally.reductions);
    add_to(plan.forward_tally, schedule.tally, 0);
    return schedule.output();
  };
  plan.left_output = plan.right_output = forward(job.left, plan.left);
  plan.right = plan.left;
  if (job.right.bound != job.left.bound || job.right.transformed != job.left.transformed) {
    plan.right_output = forward(job.right, plan.right);
  }
  if (plan.forward_tally.overflow.happened) return refused(plan.forward_tally.overflow);

  // Fixed reductions are checked against a plain product and a stored spectrum, so any other sum becomes
  // canonical.
  const bool plain = job.columns == 1 && !job.uses_spectra() && job.left.bound + job.right.bound == 0;
  const bool canonical = job.to_spectrum || (request.policy == Policy::fixed && !plain);
  plan.base =
      plan_base(field, choice.geometry.block, job.columns, plan.left_output, plan.right_output, canonical);
  if (!plan.base.feasible) return {{}, {Fault::word, static_cast<std::uint64_t>(field.bits())}};
  plan.forward_tally.reductions +=
      std::int64_t{choice.geometry.length()} * larger(plan.base.left_shrinks, plan.base.right_shrinks);

  if (!job.to_spectrum) {
    const Placed inverse = place_inverse(request, plan);
    plan.inverse = inverse.spec;
    plan.inverse_tally = inverse.schedule.tally;
    if (plan.inverse_tally.overflow.happened) return refused(plan.inverse_tally.overflow);
  }
  plan_scratch(request, plan);
  return plan;
}

NTT_DETAIL_END
