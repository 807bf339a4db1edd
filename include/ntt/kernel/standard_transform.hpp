// A ring's standard transform, on a Spectrum's own memory and on a caller's.
#pragma once

#include "ntt/kernel/stages.hpp"

NTT_DETAIL_BEGIN

/// S are the stages of `Chosen`, the plan of the ring's spectra. Every call may work in place.
template <class S, const RingSpec& Asked, const Plan& Chosen>
class StandardTransform {
  using M = typename S::Arithmetic;
  using V = typename M::Vec;
  static constexpr auto n = static_cast<std::size_t>(Asked.n);
  static constexpr Range stored = Chosen.stored;
  using Coefficient = Unsigned<coefficient_bits(Asked.q)>;
  using Stored = std::conditional_t<(stored.lo < 0), std::make_signed_t<Coefficient>, Coefficient>;

 public:
  /// The power of the reducer's factor that a product of spectra keeps.
  static constexpr int deferred = Chosen.defers_scale ? M::model.wide_scale : 0;
  /// Whether a spectrum's values lie in the standard order.
  static constexpr bool in_standard_order = S::exchanges == 0;

  /// A spectrum's memory. Only a sink of this range ever writes it.
  template <int Scale = 0>
  static auto spectrum(const Coefficient* values) {
    return assume<stored, Scale>(reinterpret_cast<const Stored*>(values));
  }
  template <int Scale = 0>
  static auto into_spectrum(Coefficient* values) {
    return into<stored, Scale>(reinterpret_cast<Stored*>(values));
  }

  /// A caller's values as the left operand of a sum, where its layout is not theirs.
  template <class Source>
  static auto unordered(Source values) {
    return InStandardOrder<Source, stored>{values};
  }

  /// Whether the stages can read numbers in this range as they stand.
  template <class Source>
  static constexpr bool loads = converts<typename Source::Element>(M::model, Source::range);
  template <class Source>
  static constexpr bool transforms =
      loads<Source> && (S::coefficients.contains(Source::range) || Asked.policy == Policy::lazy);
  template <class Source>
  static constexpr bool multiplies = [] {
    if constexpr (loads<Source>)
      return plan_basemul(M::model, Chosen.factors.block, 1, Source::range, Source::range).feasible;
    return false;
  }();

  template <bool StandardOrder, class Target, class Source>
  static void forward(Target target, Source source) {
    constexpr Range input = M::model.holds(Source::range) ? Source::range : M::residues;
    constexpr TransformSpec spec = placed<forward_spec(Asked, Chosen, input, Target::range, StandardOrder)>;
    Workspace<M, typename Target::Element, n> workspace;
    widen<Target::range>(
        S::template forward<0, spec>(source, workspace.for_target(target.data), target.data));
  }

  template <bool StandardOrder, class Target, class Source>
  static void inverse(Target target, Source source) {
    constexpr TransformSpec spec = placed<inverse_spec(Asked, Chosen, Source::range, StandardOrder)>;
    Workspace<M, typename Target::Element, n> workspace;
    const auto result = S::template inverse<0, spec>(source, workspace.for_target(target.data), target.data);
    static_assert(Target::range.contains(decltype(result)::range) && decltype(result)::scale == 0,
                  "ntt: overflow: this value can leave its buffer's range.");
  }

  /// Between a spectrum's layout and the standard order, and into the target's range and scale.
  template <bool ToStandard, class Target, class Source>
  static void reorder(Target target, Source source) {
    if constexpr (in_standard_order) {
      map(eltwise::Copy{}, target, source);
    } else {
      V::run(ReorderKernel<M, ToStandard ? S::exchanges : 0, ToStandard ? 0 : S::exchanges,
                           unroll_for(n, 2 * M::width)>{},
             &constants_of<M, Asked.q>, std::integral_constant<int, Asked.n>{}, target, source);
    }
  }

  template <class Step, class Target, class... Source>
  static void map(Step step, Target target, Source... sources) {
    V::run(MapKernel<M, void, unroll_for(n, M::width)>{}, &constants_of<M, Asked.q>, step,
           std::integral_constant<int, Asked.n>{}, target, sources...);
  }

  /// The product of two transforms in the standard order.
  template <class Output, class Left, class Right>
  static void multiply_values(Output output, Left left, Right right) {
    constexpr BasemulPlan basemul =
        plan_basemul(M::model, Chosen.factors.block, 1, Left::range, Right::range);
    S::template multiply<0, basemul, 1, 0>(&left, &right, &output);
  }

  /// A running sum in `Size` coefficients' worth of memory: wide sums where the vector has them and they fit,
  /// and else a spectrum that holds the reducer's factor. Memory of zeroes is an empty sum.
  template <std::size_t Size>
  class Sums {
    static constexpr AccumulationPlan plan = plan_accumulation(M::model, Chosen.factors.block, stored);
    static constexpr bool wide =
        plan.capacity >= 2 && 2 * n * sizeof(typename M::Word) <= Size * sizeof(Coefficient);
    static_assert(Size >= n);

   public:
    /// The terms that it takes before it has to be emptied.
    static constexpr int capacity = wide ? plan.capacity : 1 << 30;

    template <class Left, class Right>
    static void add(Coefficient* sum, Left left, Right right) {
      if constexpr (wide) {
        const auto output = partial(sum);
        S::template multiply<0, plan.basemul, 1>(&left, &right, &output);
      } else {
        const auto output = onto(into_spectrum<M::model.wide_scale>(sum));
        S::template multiply<0, plan_basemul(M::model, Chosen.factors.block, 1, stored, stored), 1>(
            &left, &right, &output);
      }
    }

    template <class Target>
    static void reduce(Target target, const Coefficient* sum) {
      map(eltwise::Copy{}, target,
          partial(const_cast<Coefficient*>(sum)));  // NOLINT(*-const-cast): it is only read
    }

   private:
    static auto partial(Coefficient* sum) {
      if constexpr (wide) {
        return WideSums<M, plan.term, capacity>(reinterpret_cast<typename M::Word*>(sum));
      } else {
        return spectrum<M::model.wide_scale>(sum);
      }
    }
  };

 private:
  template <TransformSpec Spec>
  static constexpr TransformSpec placed = place_reductions(M::model, Spec).spec;
};

NTT_DETAIL_END
