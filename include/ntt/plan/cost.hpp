// The cost model that ranks ways to multiply by transform, in sixteenths of an instruction.
#pragma once

#include "ntt/plan/basemul_plan.hpp"
#include "ntt/plan/specs.hpp"

NTT_DETAIL_BEGIN

using Cost = std::int64_t;
inline constexpr Cost instruction = 16;

/// A job too large to count still ranks, as the dearest there is.
constexpr Cost saturated(Int cost) { return static_cast<Cost>(smaller(cost, power_of_two(62))); }

/// What one arithmetic costs for one register, whatever the factorization. Only the winner is planned in
/// full.
class CostModel {
 public:
  constexpr explicit CostModel(const ArithmeticModel& model) : model_(model) {
    const VecCosts& cost = model.vec.cost;
    const Range some_product = model.product({model.word.lo >> 2, model.word.hi >> 2});
    const Int size =
        larger<Int>(model.holds(some_product) ? some_product.magnitude() : model.word.hi, model.q / 2);
    // The less room the word has above one product, the more often a butterfly has to reduce.
    const Cost often = static_cast<Cost>(smaller<Int>(
        size * tuning::reductions_per_share / larger<Int>(model.word.hi - size, 1), tuning::most_reductions));
    const Cost reduction =
        model.is_signed() || often < 2 ? model.reduce_cost : smaller(cost.cond_sub, model.reduce_cost);
    const Cost offset = model.is_signed() ? 0 : 1;
    const Cost memory = instruction * cost.memory;
    radix2_ = (instruction * (model.product_cost + 2 + offset) + often * reduction) / 2 + memory / 3;
    radix3_ =
        (instruction * (3 * model.product_cost + 7 + 4 * offset) + 4 * often * reduction) / 3 + memory / 2;
    const Int wide = model.vec.word.wide_range().hi;
    capacity_ = static_cast<Cost>(smaller<Int>(wide / size / (2 * size), 1 << 30));
    room_ = static_cast<Cost>(smaller<Int>(larger<Int>(model.word.hi / size / (1 + offset), 1), 1 << 30));
    reduction_ = reduction;
  }

  /// One layer of radix 2, for 32 coefficients.
  [[nodiscard]] constexpr Cost layer() const { return paced(radix2_ * 32); }

  [[nodiscard]] constexpr Cost total(const Factorization& factors, int n, const ProductSpec& product,
                                     int primes, bool lifted, bool wraps, bool good = false) const {
    const VecModel& vec = model_.vec;
    const int streams = good ? 3 : 1;
    const bool padded = streams * factors.length() != n;
    const Cost transform = (factors.layers() - factors.radix3_layers) * radix2_ +
                           factors.radix3_layers * radix3_ + instruction * factors.exchanges(vec.width) +
                           (good ? permutation() : 0);
    const Cost idle = padded && !good && factors.layers() > 0 ? radix2_ - instruction * vec.cost.memory : 0;
    const Int entries = Int{product.rows} * product.columns;
    const Int forwards =
        (product.left.transformed ? Int{0} : entries) + (product.right.transformed ? 0 : product.columns);
    const Cost ending = instruction * (model_.product_cost / 2 + vec.cost.cond_sub);
    const Int register_cost = forwards * (transform - idle) + product.rows * (transform + ending) +
                              basemul(factors.block, {product.rows, streams * product.columns});

    const Cost digit = model_.product_cost + vec.cost.cond_sub + 2;
    const Cost crt =
        lifted ? primes * (primes - 1) / 2 * digit + primes * (wraps ? 3 : digit) + 2 * vec.cost.cond_sub : 0;
    const Int combine =
        Int{instruction} * product.rows * (crt + (padded ? primes * (vec.cost.cond_sub + 3) : 0));
    return paced(primes * register_cost * streams * factors.length() + combine * n);
  }

 private:
  /// From instructions on registers to time for each coefficient.
  [[nodiscard]] constexpr Cost paced(Int cost) const {
    return saturated(cost * model_.vec.cost.pace / instruction / model_.vec.width);
  }

  /// Good's: a pass over memory, and on vectors two blends.
  [[nodiscard]] constexpr Cost permutation() const {
    return instruction *
           (model_.vec.cost.memory + tuning::permutation_steps + (model_.vec.width > 1 ? 2 : 0));
  }

  [[nodiscard]] constexpr Int basemul(int block, const ProductSpec& product) const {
    const VecCosts& cost = model_.vec.cost;
    const BasemulForm form = basemul_form(model_.vec, block);
    const Cost terms = Cost{product.columns} * block;
    const Cost chunks = !form.sums ? terms : capacity_ > 0 ? (terms + capacity_ - 1) / capacity_ : terms;
    const Cost reduction = capacity_ < 8 * terms ? reduction_ : 0;
    const Cost shuffles = form.in_register && form.steps > 1 ? form.steps : 1;
    const Cost twist = block == 1 ? 0 : model_.product_cost + 2 * shuffles;
    const Cost step = block <= model_.vec.short_block ? 2
                      : form.uses_dot || form.sums    ? cost.term
                                                      : cost.mul_high + cost.mul_low;
    const Cost corrections = chunks > room_ ? 2 * cost.cond_sub : 0;
    const Cost per_chunk = model_.reduce_wide_cost - (form.sums ? 0 : cost.halves) + 1 + corrections;
    return instruction *
           (product.columns * (twist + reduction) +
            Int{product.rows} *
                (Int{product.columns} * (form.steps * step + shuffles + reduction) + chunks * per_chunk));
  }

  const ArithmeticModel& model_;
  Cost radix2_ = 0;
  Cost radix3_ = 0;
  Cost capacity_ = 0;  ///< products of reduced values in one wide sum
  Cost room_ = 0;      ///< such sums, reduced, in one word
  Cost reduction_ = 0;
};

NTT_DETAIL_END
