// A ring's standard transform on one back end, in the standard order.
#pragma once

#include "ntt/kernel/stages.hpp"

NTT_DETAIL_BEGIN

/// `ThePlan` is that of the ring's spectra, whose StoredValues are `Format`. Every call may work in place.
template <class Stages, const RingSpec& Request, const Plan& ThePlan, class Format>
class StandardTransform {
  using Math = typename Stages::Arithmetic;
  using Coefficient = typename Format::Coefficient;
  using Values = typename Format::Values;
  using Target = typename Format::Target;
  static constexpr auto n = static_cast<std::size_t>(Request.n);
  static constexpr int block = ThePlan.factors.block;
  static constexpr Range stored = Format::range;
  static constexpr int wide_scale = Math::model.wide_scale;
  /// The scale of its products. It is 0 where they must multiply the reducer's factor away.
  static constexpr int product_scale =
      factor_kept(ThePlan) == Format::factor && ThePlan.defers_scale ? wide_scale : 0;

 public:
  /// Whether its products hold the ring's factor. Only then can its inverse take that out.
  static constexpr bool keeps_factor = product_scale != 0 && Format::factor != 1;

  static constexpr bool writes_any_type = true;

  /// Whether it can read a caller's numbers in this range as they stand.
  template <class Source>
  static constexpr bool loads = converts<typename Source::Element>(Math::model, Source::range);
  template <class Source>
  static constexpr bool transforms =
      loads<Source> && (Stages::coefficients.contains(Source::range) || Request.policy == Policy::lazy);
  template <class Source>
  static constexpr bool multiplies =
      loads<Source> && plan_basemul(Math::model, block, 1, loads<Source> ? Source::range : stored,
                                    loads<Source> ? Source::range : stored)
                           .feasible;

  template <class To, class Source>
  static void forward(To target, Source source) {
    constexpr Range usual = forward_input(Request, Math::model, {});
    constexpr Range input =
        usual.contains(Source::range) || !Math::model.holds(Source::range) ? usual : Source::range;
    constexpr TransformSpec spec = placed<forward_spec(Request, ThePlan, input, To::range)>;
    Workspace<Math, typename To::Element, n> workspace;
    arrives(target,
            Stages::template forward<0, spec>(source, workspace.for_target(target.data), target.data));
  }

  template <class To, class Source>
  static void inverse(To target, Source source) {
    constexpr TransformSpec spec = placed<inverse_spec(Request, ThePlan, Source::range, true)>;
    Workspace<Math, typename To::Element, n> workspace;
    arrives(target,
            Stages::template inverse<0, spec>(source, workspace.for_target(target.data), target.data));
  }

  /// Of values that hold the factor.
  static void inverse_of_product(typename Format::Residues target, Values values) {
    inverse(target, assume<stored, product_scale>(values.data()));
  }

  template <int Columns, bool OneRow>
  static void dot(const Target* targets, const Values* left, const Values* right, int rows) {
    constexpr BasemulPlan basemul = plan_basemul(Math::model, block, Columns, stored, stored);
    Stages::template multiply<0, basemul, OneRow, 0>(left, right, Scaled<Target, product_scale>{targets},
                                                     rows);
  }

  /// The product of a caller's values, into any output of a base product.
  template <class Output, class Left, class Right>
  static void multiply_values(Output output, Left left, Right right) {
    constexpr BasemulPlan basemul = plan_basemul(Math::model, block, 1, Left::range, Right::range);
    Stages::template multiply<0, basemul, true, 0>(&left, &right, &output, 1);
  }

  /// A running sum in `Size` coefficients' worth of memory: wide sums where the vector has them and they fit,
  /// and else values that hold the reducer's factor. Memory of zeroes is an empty sum.
  template <std::size_t Size>
  class Sums {
    static constexpr AccumulationPlan plan = plan_accumulation(Math::model, block, stored);
    static constexpr bool wide =
        plan.capacity >= 2 && 2 * n * sizeof(typename Math::Word) <= Size * sizeof(Coefficient);
    static_assert(Size >= n);

   public:
    /// The terms that it takes before it has to be emptied.
    static constexpr int capacity = wide ? plan.capacity : 1 << 30;

    static void add(Coefficient* sum, Values left, Values right) {
      if constexpr (wide) {
        const auto output = partial(sum);
        Stages::template multiply<0, plan.basemul, true, 0>(&left, &right, &output, 1);
      } else {
        multiply_values(onto(into<stored, wide_scale>(Format::target(sum).data)), left, right);
      }
    }

    /// Returns whether the target holds the factor.
    static bool reduce(Coefficient* target, const Coefficient* sum) {
      Math::Vec::template run<MapKernel<Math, void, unroll_for(n, Math::width)>>(
          &constants_of<Math, Request.q>, eltwise::Copy{}, std::integral_constant<int, Request.n>{},
          into<stored, product_scale>(Format::target(target).data),
          partial(const_cast<Coefficient*>(sum)));  // NOLINT(*-const-cast): it is only read
      return keeps_factor;
    }

   private:
    static auto partial(Coefficient* sum) {
      if constexpr (wide) {
        return WideSums<Math, plan.term, capacity>(reinterpret_cast<typename Math::Word*>(sum));
      } else {
        return assume<stored, wide_scale>(Format::values(sum).data());
      }
    }
  };

 private:
  template <TransformSpec Spec>
  static constexpr TransformSpec placed = place_reductions(Math::model, Spec).spec;
};

NTT_DETAIL_END
