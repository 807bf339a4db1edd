// Plan: the whole plan of a job, from the operands' ranges through to the result.
#pragma once

#include <initializer_list>

#include "ntt/plan/placement.hpp"
#include "ntt/plan/toom_plan.hpp"
#include "ntt/ring/product.hpp"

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
  bool good = false;  ///< Good's permutation makes three streams, and `factors` is that of each
  PrimeList primes = {};
  bool lifted = false;    ///< the primes are not q
  bool standard = false;  ///< the transform that Spectrum::values() holds
  Range stored = {};      ///< what a Spectrum's values lie within
  bool defers_scale =
      false;  ///< a product of spectra keeps the reducer's factor, for a later step to take out

  [[nodiscard]] constexpr int streams() const { return good ? 3 : 1; }
  [[nodiscard]] constexpr int length() const { return streams() * factors.length(); }
};

struct Plan : Strategy {
  PlanError error = {};
  ProductSpec product = {};
  TransformSpec left = {};
  TransformSpec right = {};
  BasemulPlan basemul = {};
  TransformSpec inverse = {};

  Stats forward_stats = {};
  Stats inverse_stats = {};
  MatrixShape shape = {};
  std::int64_t scratch_words = 0;
};

/// What the first pass reads of an operand. Numbers that the word cannot hold are first brought into [0, p).
constexpr Range forward_input(const RingSpec& ring, const ArithmeticModel& model, const Operand& operand) {
  const bool serves_all = model.is_signed() && model.exact() && model.q == ring.q && shares_transforms(ring);
  const Range given = serves_all ? Range::within(ring.q - 1) : model.absolute(operand.coefficients(ring.q));
  const bool may_not_fit = !leaves_room(ring.q) || needs_full_lanes(model.vec, ring.q);
  const bool converted = given.lo < 0 ? !model.is_signed() : may_not_fit && !model.holds(given);
  return converted ? model.canonical() : given;
}

/// What Good's permutation leaves of it. Modulo x^n + 1 it negates a third of the coefficients.
constexpr Range after_permutation(const ArithmeticModel& model, const Factorization& factors,
                                  const Range& x) {
  if (factors.is_cyclic()) return x;
  return hull(x, difference_range(model, {}, x, difference_offset(model, {}, x)));
}

constexpr TransformSpec forward_spec(const RingSpec& ring, const Strategy& choice, const Range& input) {
  const int stride = split_into_passes(choice.factors, choice.vec, ring.merge).shape[0].stride;
  // Where no cache hides a copy, the first pass reads just the n coefficients, and needs no padded one.
  const bool ragged =
      choice.vec.in_order && ring.n % choice.vec.width == 0 && !ring.twisted[0] && ring.n > stride;
  return {.factors = choice.factors,
          .twisted = ring.twisted[0],
          .policy = ring.policy,
          .reduce_at = ring.reduce_at[0],
          .input = choice.good ? after_permutation(choice.model, choice.factors, input) : input,
          .merge = ring.merge,
          .filled = choice.good ? choice.factors.length()
                    : ragged    ? ring.n
                                : round_up(ring.n, stride)};
}

/// The same for a spectrum, within this range: [0, q), or one about zero.
constexpr TransformSpec forward_spec(const RingSpec& ring, const Strategy& choice, const Range& input,
                                     const Range& output) {
  TransformSpec spec = forward_spec(ring, choice, input);
  spec.canonical = output.lo == 0;
  if (!spec.canonical) spec.ceiling = output.hi;
  spec.standard_order = choice.standard && choice.factors.exchanges(choice.vec.width) > 0;
  return spec;
}

constexpr TransformSpec inverse_spec(const RingSpec& ring, const Strategy& choice, const Range& input,
                                     bool standard_order = false) {
  return {.factors = choice.factors,
          .inverse = true,
          .twisted = ring.twisted[1],
          .policy = ring.policy,
          .reduce_at = ring.reduce_at[1],
          .input = input,
          .merge = ring.merge,
          .canonical = true,
          .standard_order = standard_order && choice.factors.exchanges(choice.vec.width) > 0};
}

constexpr int coefficient_bits(std::uint64_t q) {
  return q - 1 <= 0xffff ? 16 : q - 1 <= 0xffffffff ? 32 : 64;
}

/// Chooses how a Spectrum holds its values. Only a lazy policy leaves anything undone.
constexpr void plan_storage(const RingSpec& ring, Strategy& choice) {
  const ArithmeticModel& model = choice.model;
  choice.stored = model.canonical();
  if (!choice.standard || ring.policy != Policy::lazy) return;
  choice.defers_scale = model.wide_scale != 0 && !ring.twisted[1];
  if (!model.is_signed() || model.vec.word.is_float) return;
  const Int largest = smaller(model.word.hi, power_of_two(coefficient_bits(ring.q) - 1) - 1);
  const Int size = Int{ring.q} * tuning::stored_multiple(static_cast<std::int64_t>(largest / ring.q));
  if (size != 0) choice.stored = {-size, size - 1};
}

/// What a ring's spectra lie within, given its home back end's plan for them.
constexpr Range stored_range(const RingSpec& ring, const Plan& home) {
  return home.error.refused() ? Range{0, ring.q - 1} : home.stored;
}

/// What a product of spectra leaves in its values under this plan, or 1.
constexpr std::uint64_t factor_kept(const Plan& plan) {
  if (plan.error.refused() || !plan.defers_scale) return 1;
  return plan.model.factor_to(plan.model.wide_scale, plan.model.q);
}

/// As many rows go together as the budget allows. Under Good's permutation it is one, and no memory is
/// shared.
constexpr void plan_scratch(const RingSpec& ring, Plan& plan) {
  const ProductSpec& product = plan.product;
  const std::int64_t length = plan.length();
  const bool fits_target =
      !plan.lifted && length == ring.n && 8 * plan.vec.word.bytes() == coefficient_bits(ring.q);
  plan.shape = {.rows = product.rows,
                .columns = product.columns,
                .transforms_left = !product.left.transformed,
                .transforms_right = !product.right.transformed,
                .sums_in_targets = !plan.good && (product.to_spectrum || fits_target),
                .sums_replace_left = !plan.good};
  if (!plan.good)
    plan.shape = plan.shape.within(
        static_cast<std::ptrdiff_t>(ring.arch->scratch_budget / plan.vec.word.bytes() / length),
        plan.primes.count);
  plan.scratch_words = plan.shape.arrays(plan.primes.count) * length;
}

/// A padded product in one prime can wrap round first, and then scale half as many values. That pays where
/// the inverse's last products cannot hide behind other work.
constexpr TransformPlan place_inverse(const RingSpec& ring, const Plan& plan, const Range& input) {
  const ArithmeticModel& model = plan.model;
  const TransformSpec spec = inverse_spec(ring, plan, input);
  const bool padded = !plan.good && plan.length() != ring.n && !ring.quotient.is_trinomial;
  if (plan.vec.in_order && plan.lifted && plan.primes.count == 1 && padded && ring.policy == Policy::lazy &&
      !spec.twisted) {
    TransformSpec unscaled = spec;
    unscaled.canonical = false;
    unscaled.unscaled = true;
    unscaled.ceiling = (model.word.hi - model.q) / 2;
    const TransformPlan placed = place_reductions(model, unscaled);
    const Range sum = Range::within(2 * placed.output().magnitude() + model.q);
    const bool fits = !placed.stats.overflow.happened && model.holds(sum) && model.holds(model.product(sum));
    const Int size = integer_bound(ring.q, ring.n, plan.product).size();
    if (fits && is_only_candidate(model, model.reduced(model.product(sum)), size)) return placed;
  }
  return place_reductions(model, spec);
}

constexpr Plan refused(const Overflow& overflow) {
  return {{}, {.code = overflow.too_long ? ErrorCode::reducer : ErrorCode::overflow, .overflow = overflow}};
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
    if (operand.transformed) return choice.stored;
    spec = forward_spec(ring, choice, forward_input(ring, model, operand));
    spec.may_keep_factor = model.folds && !choice.good;
    const TransformPlan placed = place_reductions(model, spec);
    spec = placed.spec;
    plan.forward_stats.reductions =
        larger(plan.forward_stats.reductions, choice.streams() * placed.stats.reductions);
    add_to(plan.forward_stats, placed.stats, 0);
    return placed.output();
  };
  const Range left = forward(product.left, plan.left);
  const bool alike =
      product.right.bound == product.left.bound && product.right.transformed == product.left.transformed;
  if (alike) plan.right = plan.left;
  const Range right = alike ? left : forward(product.right, plan.right);
  if (plan.forward_stats.overflow.happened) return refused(plan.forward_stats.overflow);

  plan.basemul = plan_basemul(model, choice.factors.block, choice.streams() * product.columns, left, right);
  if (!plan.basemul.feasible) return {{}, {ErrorCode::word, static_cast<std::uint64_t>(model.bits())}};
  plan.forward_stats.reductions +=
      std::int64_t{choice.length()} * larger(plan.basemul.left_reductions, plan.basemul.right_reductions);

  if (!product.to_spectrum) {
    // Fixed reductions are checked against a plain product and a stored spectrum, so any other sum becomes
    // canonical.
    const bool plain =
        product.columns == 1 && !product.uses_spectra() && product.left.bound + product.right.bound == 0;
    const bool canonical = ring.policy == Policy::fixed && !plain;
    const TransformPlan inverse =
        place_inverse(ring, plan, canonical ? model.canonical() : plan.basemul.output);
    plan.inverse = inverse.spec;
    add_to(plan.inverse_stats, inverse.stats, choice.streams());
    if (plan.inverse_stats.overflow.happened) return refused(plan.inverse_stats.overflow);
  }
  plan_scratch(ring, plan);
  return plan;
}

NTT_DETAIL_END
