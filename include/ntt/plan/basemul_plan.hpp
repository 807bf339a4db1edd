// The base product: sums of products modulo x^block - zeta, between the forward and the inverse transform.
#pragma once

#include "ntt/plan/reduction.hpp"
#include "ntt/plan/tuning.hpp"

NTT_DETAIL_BEGIN

/// How a vector walks through the `block` products of one coefficient.
struct BasemulForm {
  bool in_register;  ///< blocks are shorter than a register, and shuffles line them up
  bool uses_dot;
  bool sums;  ///< products add up in a wide value, and are reduced together
  int terms;  ///< products in one step
  int steps;

  /// A block is one pair, whose table holds 1 and zeta in turn, so that no shuffle need follow that product.
  [[nodiscard]] constexpr bool twists_pairs() const { return in_register && terms == 2 && steps == 1; }
};

constexpr BasemulForm basemul_form(const VecModel& vec, int block) {
  // A pair that `dot` takes whole needs no window either.
  const bool in_register = block < vec.width || (block == vec.width && block == vec.dot_terms && block > 1);
  const bool uses_dot = vec.dot_terms == 2 ? block > 1 : vec.dot_terms == 1 && !in_register;
  const int terms = uses_dot ? vec.dot_terms : 1;
  return {in_register, uses_dot, uses_dot || vec.sums_wide, terms, block / terms};
}

struct BasemulPlan {
  bool feasible = false;
  int block = 1;
  int columns = 1;
  int left_reductions = 0;  ///< reductions of each operand, before any product
  int right_reductions = 0;
  int chunk_columns = 1;  ///< how many columns and steps one wide sum holds
  int chunk_steps = 1;

  Range output = {};
  std::int64_t cost = 0;  ///< of all its reductions, for one register
};

/// The right operand b is read through a window on [zeta b, b].
constexpr Range window_range(const ArithmeticModel& model, int block, const Range& right) {
  return block == 1 ? right : hull(right, model.product(right));
}

constexpr int largest_proper_divisor(int n) {
  for (int p = 2; p * p <= n; ++p) {
    if (n % p == 0) return n / p;
  }
  return 1;
}

/// Finds the longest wide sums for operands in these ranges.
constexpr BasemulPlan chunked(const ArithmeticModel& model, BasemulPlan plan, const Range& left,
                              const Range& right) {
  const BasemulForm form = basemul_form(model.vec, plan.block);
  const Range window = window_range(model, plan.block, right);
  if (!model.holds(window)) return plan;
  const Range step = model.wide_product(left, window).times(form.terms);
  plan.chunk_columns = form.sums ? plan.columns : 1;
  plan.chunk_steps = form.sums ? form.steps : 1;
  Range chunk{};
  while (Int{plan.chunk_columns} * plan.chunk_steps * form.terms > model.vec.wide_terms ||
         !model.holds(chunk = model.reduced_wide(step.times(Int{plan.chunk_columns} * plan.chunk_steps)))) {
    int& count = plan.chunk_columns > 1 ? plan.chunk_columns : plan.chunk_steps;
    if (count == 1) return plan;
    count = largest_proper_divisor(count);
  }
  const int per_column = form.steps / plan.chunk_steps;
  const int column_chunks = plan.columns / plan.chunk_columns;
  const std::int64_t chunks = std::int64_t{per_column} * column_chunks;
  const bool lazy = model.holds(chunk.times(chunks));
  plan.feasible = true;
  plan.output = sum_range(model, sum_range(model, chunk, per_column), column_chunks);
  plan.cost =
      chunks * (model.reduce_wide_cost + 1 + (lazy ? 0 : model.reduce_cost + 2 * model.vec.cost.cond_sub)) +
      std::int64_t{model.reduce_cost} * plan.columns * (plan.left_reductions + plan.right_reductions) +
      (model.holds(plan.output.times(2)) ? 0 : model.reduce_cost / 2);
  return plan;
}

/// Weighs reducing the operands first against reducing more sums afterwards.
constexpr BasemulPlan plan_basemul(const ArithmeticModel& model, int block, int columns, const Range& left,
                                   const Range& right) {
  constexpr int most_reductions = 4;
  BasemulPlan best;
  Range a = left;
  for (int i = 0; i <= most_reductions; ++i, a = range_after_reductions(model, a, 1)) {
    Range b = right;
    for (int j = 0; j <= most_reductions; ++j, b = range_after_reductions(model, b, 1)) {
      if (best.feasible &&
          std::int64_t{model.reduce_cost} * columns * (i + j) + model.reduce_wide_cost >= best.cost)
        break;
      const BasemulPlan wanted{
          .block = block, .columns = columns, .left_reductions = i, .right_reductions = j};
      const BasemulPlan plan = chunked(model, wanted, a, b);
      if (plan.feasible && (!best.feasible || plan.cost < best.cost)) best = plan;
    }
  }
  return best;
}

/// A sum of base products that stays in wide words between calls, one column at a time.
struct AccumulationPlan {
  BasemulPlan basemul;
  Range term;    ///< what one call adds
  int capacity;  ///< calls before it has to be reduced; below 2 where the vector has no such sums
};

constexpr AccumulationPlan plan_accumulation(const ArithmeticModel& model, int block, const Range& operand) {
  constexpr int most_terms = 1024;
  BasemulPlan plan = plan_basemul(model, block, tuning::usual_terms, operand, operand);
  const BasemulForm form = basemul_form(model.vec, block);
  if (!plan.feasible || !form.sums || plan.chunk_steps != form.steps) return {};
  plan.columns = plan.chunk_columns = 1;
  const Range left = range_after_reductions(model, operand, plan.left_reductions);
  const Range right =
      window_range(model, block, range_after_reductions(model, operand, plan.right_reductions));
  const Range term = model.wide_product(left, right).times(block);
  int capacity = 0;
  for (int step = most_terms / 2; step > 0; step /= 2) {
    const int calls = capacity + step;
    if (calls <= model.vec.wide_terms / block && model.holds(model.reduced_wide(term.times(calls))))
      capacity = calls;
  }
  return {plan, term, capacity};
}

NTT_DETAIL_END
