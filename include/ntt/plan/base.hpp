// The base product: sums of products modulo x^block - zeta, between the forward and the inverse transform.
#pragma once

#include "ntt/plan/reduction.hpp"

NTT_DETAIL_BEGIN

/// How a lane walks through the `block` products of one coefficient.
struct BaseForm {
  bool in_register;  ///< blocks are shorter than a register, and shuffles line them up
  bool uses_dot;
  bool sums;  ///< products add up in a wide value, and are reduced together
  int terms;  ///< products in one step
  int steps;
};

constexpr BaseForm base_form(const LaneModel& lane, int block) {
  const bool in_register = block < lane.width;
  const bool uses_dot = lane.dot_terms == 2 ? block > 1 : lane.dot_terms == 1 && !in_register;
  const int terms = uses_dot ? lane.dot_terms : 1;
  return {in_register, uses_dot, uses_dot || lane.sums_wide, terms, block / terms};
}

struct Base {
  bool feasible = false;
  int block = 1;
  int columns = 1;
  int left_shrinks = 0;  ///< reductions of each operand, before any product
  int right_shrinks = 0;
  int chunk_columns = 1;  ///< how many columns and steps one wide sum holds
  int chunk_steps = 1;
  bool canonical = false;  ///< the output is brought into [0, q)
  Range output = {};
  std::int64_t cost = 0;  ///< of all its reductions, for one register
};

/// The right operand b is read through a window on [zeta b, b].
constexpr Range window_range(const Field& field, int block, const Range& right) {
  return block == 1 ? right : hull(right, field.product(right));
}

constexpr int largest_proper_divisor(int n) {
  for (int p = 2; p * p <= n; ++p) {
    if (n % p == 0) return n / p;
  }
  return 1;
}

/// Finds the longest wide sums for operands in these ranges.
constexpr Base chunked(const Field& field, Base base, const Range& left, const Range& right) {
  const BaseForm form = base_form(field.lane, base.block);
  const Range window = window_range(field, base.block, right);
  if (!field.holds(window)) return base;
  const Range step = (left * window).times(form.terms);
  base.chunk_columns = form.sums ? base.columns : 1;
  base.chunk_steps = form.sums ? form.steps : 1;
  Range chunk{};
  while (!field.holds(chunk = field.narrowed(step.times(Int{base.chunk_columns} * base.chunk_steps)))) {
    int& count = base.chunk_columns > 1 ? base.chunk_columns : base.chunk_steps;
    if (count == 1) return base;
    count = largest_proper_divisor(count);
  }
  const int per_column = form.steps / base.chunk_steps;
  const int column_chunks = base.columns / base.chunk_columns;
  const std::int64_t chunks = std::int64_t{per_column} * column_chunks;
  const bool lazy = field.holds(chunk.times(chunks));
  base.feasible = true;
  base.output = base.canonical ? field.canonical()
                               : sum_range(field, sum_range(field, chunk, per_column), column_chunks);
  base.cost = chunks * (field.narrow_cost + 1 + (lazy ? 0 : field.reduce_cost + 2 * field.lane.cost.fold)) +
              std::int64_t{field.reduce_cost} * base.columns * (base.left_shrinks + base.right_shrinks) +
              (field.holds(base.output.times(2)) ? 0 : field.reduce_cost / 2);
  return base;
}

/// Weighs reducing the operands first against reducing more sums afterwards.
constexpr Base plan_base(const Field& field, int block, int columns, const Range& left, const Range& right,
                         bool canonical) {
  constexpr int most_shrinks = 4;
  Base best;
  Range a = left;
  for (int i = 0; i <= most_shrinks; ++i, a = shrunk(field, a, 1)) {
    Range b = right;
    for (int j = 0; j <= most_shrinks; ++j, b = shrunk(field, b, 1)) {
      if (best.feasible &&
          std::int64_t{field.reduce_cost} * columns * (i + j) + field.narrow_cost >= best.cost)
        break;
      const Base wanted{
          .block = block, .columns = columns, .left_shrinks = i, .right_shrinks = j, .canonical = canonical};
      const Base base = chunked(field, wanted, a, b);
      if (base.feasible && (!best.feasible || base.cost < best.cost)) best = base;
    }
  }
  return best;
}

NTT_DETAIL_END
