// The cost model that ranks ways to multiply by transform, in sixteenths of an instruction.
#pragma once

#include "ntt/plan/base.hpp"
#include "ntt/plan/request.hpp"

NTT_DETAIL_BEGIN

using Cost = std::int64_t;
inline constexpr Cost instruction = 16;

/// What one field costs for one register, whatever the geometry. Only the winner is planned in full.
class Estimate {
 public:
  constexpr explicit Estimate(const Field& field) : field_(field) {
    const LaneCosts& cost = field.lane.cost;
    const Range some_product = field.product({field.word.lo >> 2, field.word.hi >> 2});
    const Int size =
        larger<Int>(field.holds(some_product) ? some_product.magnitude() : field.word.hi, field.q / 2);
    // The less room the word has above one product, the more often a butterfly has to reduce.
    const Cost often = static_cast<Cost>(smaller<Int>(size * 24 / larger<Int>(field.word.hi - size, 1), 160));
    const Cost reduction =
        field.is_signed() || often < 2 ? field.reduce_cost : smaller(cost.fold, field.reduce_cost);
    const Cost offset = field.is_signed() ? 0 : 1;
    const Cost memory = instruction * cost.memory;
    radix2_ = (instruction * (field.product_cost + 2 + offset) + often * reduction) / 2 + memory / 3;
    radix3_ =
        (instruction * (3 * field.product_cost + 7 + 4 * offset) + 4 * often * reduction) / 3 + memory / 2;
    const Int wide = field.lane.word.wide_range().hi;
    capacity_ = static_cast<Cost>(smaller<Int>(wide / size / (2 * size), 1 << 30));
    room_ = static_cast<Cost>(smaller<Int>(larger<Int>(field.word.hi / size / (1 + offset), 1), 1 << 30));
    tidy_ = reduction;
  }

  /// One layer of radix 2, for 32 coefficients.
  [[nodiscard]] constexpr Cost layer() const { return paced(radix2_ * 32); }

  [[nodiscard]] constexpr Cost product(const Geometry& geometry, int n, const Job& job, int primes,
                                       bool lifted, bool wraps) const {
    const LaneModel& lane = field_.lane;
    const Cost transform =
        geometry.twos * radix2_ + geometry.threes * radix3_ + instruction * geometry.exchanges(lane.width);
    const bool padded = geometry.length() != n;
    const Cost idle = padded && geometry.layers() > 0 ? radix2_ - instruction * lane.cost.memory : 0;
    const Cost entries = Cost{job.rows} * job.columns;
    const Cost forwards = (job.left.transformed ? 0 : entries) + (job.right.transformed ? 0 : job.columns);
    const Cost ending = instruction * (field_.product_cost / 2 + lane.cost.fold);
    const Cost register_cost =
        forwards * (transform - idle) + job.rows * (transform + ending) + base(geometry.block, job);

    const Cost digit = field_.product_cost + lane.cost.fold + 2;
    const Cost crt =
        lifted ? primes * (primes - 1) / 2 * digit + primes * (wraps ? 3 : digit) + 2 * lane.cost.fold : 0;
    const Cost combine = instruction * job.rows * (crt + (padded ? primes * (lane.cost.fold + 3) : 0));
    return paced(primes * register_cost * geometry.length() + combine * n);
  }

 private:
  /// From instructions on registers to time for each coefficient.
  [[nodiscard]] constexpr Cost paced(Cost cost) const {
    return cost * field_.lane.cost.pace / instruction / field_.lane.width;
  }

  [[nodiscard]] constexpr Cost base(int block, const Job& job) const {
    const LaneCosts& cost = field_.lane.cost;
    const BaseForm form = base_form(field_.lane, block);
    const Cost terms = Cost{job.columns} * block;
    const Cost chunks = !form.sums ? terms : capacity_ > 0 ? (terms + capacity_ - 1) / capacity_ : terms;
    const Cost tidy = capacity_ < 8 * terms ? tidy_ : 0;
    const Cost shuffles = form.in_register && form.steps > 1 ? form.steps : 1;
    const Cost twist = block == 1 ? 0 : field_.product_cost + 2 * shuffles;
    const Cost step = block <= field_.lane.short_block ? 2
                      : form.uses_dot || form.sums     ? cost.term
                                                       : cost.mul_high + cost.mul_low;
    const Cost folds = chunks > room_ ? 2 * cost.fold : 0;
    const Cost narrow = field_.narrow_cost - (form.sums ? 0 : cost.halves) + 1 + folds;
    return instruction * (job.columns * (twist + tidy) +
                          job.rows * (job.columns * (form.steps * step + shuffles + tidy) + chunks * narrow));
  }

  const Field& field_;
  Cost radix2_ = 0;
  Cost radix3_ = 0;
  Cost capacity_ = 0;  ///< products of reduced values in one wide sum
  Cost room_ = 0;      ///< such sums, narrowed, in one word
  Cost tidy_ = 0;
};

NTT_DETAIL_END
