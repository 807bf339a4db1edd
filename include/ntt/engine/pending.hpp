// The terms of a Sum that have not yet settled, for ring/accumulator.hpp.
#pragma once

#include "ntt/engine/sums.hpp"

NTT_DETAIL_BEGIN

/// In a ring with a transform, products add up unreduced, until as many are there as the proof allows.
template <class RingEngine>
class PendingProducts {
  using Coefficient = typename RingEngine::Coefficient;
  using Calls = SpectrumCalls<RingEngine>;

 public:
  bool take(typename Calls::Values left, typename Calls::Values right) {
    return Calls::accumulate(&tally_, sums_.data(), left, right);
  }

  void write(StandardSpectrum<RingEngine>& total) const {
    if (tally_.terms == 0) zero_memory(total.memory(), RingEngine::n * sizeof(Coefficient));
    total.set_holds_factor(tally_.terms != 0 && tally_.reduce(total.memory(), sums_.data()));
  }

  void clear() {
    zero_memory(sums_.data(), Calls::sum_size * sizeof(Coefficient));
    tally_ = {};
  }

 private:
  Storage<Coefficient, Calls::sum_size, RingEngine::wiped> sums_;
  typename Calls::Tally tally_;
};

/// In a ring with none, they add up modulo the helper primes that the right operands are kept in, for as long
/// as those pin the sum down.
template <class R, std::uint64_t Bound>
class PendingOnHelperPrimes {
  using RingEngine = EngineOf<R>;
  using Arch = typename RingEngine::Baseline;
  using Right = std::remove_cvref_t<decltype(Access::storage(std::declval<Spectrum<R, Bound>&>()))>;
  using Left = RnsSpectrum<Poly<R>>;
  using Word = typename Right::Word;

  static constexpr ProductSpec sum_of(int terms) {
    return {1, terms, {0, true}, Traits<Spectrum<R, Bound>>::operand};
  }

  static constexpr int most_terms() {
    constexpr const Plan& kept = RingEngine::template spectrum_plan<Arch>;
    const auto primes = [&](int terms) {
      return primes_needed(integer_bound(R::modulus, R::degree, sum_of(terms)), kept.primes);
    };
    int terms = tuning::most_terms_on_helper_primes;
    const int held = primes_kept(RingEngine::template ring<Arch>, kept, sum_of(1).right.bound);
    while (kept.lifted && terms > 1 && primes(terms) > held) --terms;
    return terms;
  }

  static constexpr int capacity = most_terms();
  static constexpr const Plan& plan = RingEngine::template on_spectra<Arch, sum_of(1)>;
  static constexpr std::ptrdiff_t length = RingEngine::template spectrum_plan<Arch>.factors.length();

 public:
  /// `a` is a Poly or a Spectrum, and b is ready. Out of line, so that the stack holds its scratch or an
  /// inverse's.
  template <class A>
  NTT_NOINLINE bool take(const A& a, const Right& b) {
    if (terms_ != 0 && (invert_ != &invert || terms_ == capacity)) return false;
    static_assert(plan.primes.count * length * sizeof(Word) <= Right::bytes);
    Scratch<Word, static_cast<std::size_t>(length), RingEngine::wiped> spare{Uninitialized{}};
    Word* const sums = reinterpret_cast<Word*>(sums_.data());
    for_each_constant<plan.primes.count>([&]<int P>() {
      const auto left = transform_of<P>(a, spare.data());
      const auto right = b.residues() + P * length;
      const auto output = onto(into<partial_range(), plan.model.wide_scale>(sums + P * length));
      Stages<>::template multiply<P, basemul_for(decltype(left)::range), true>(&left, &right, &output, 1);
    });
    invert_ = &invert;
    ++terms_;
    return true;
  }

  void write(Poly<R>& total) const {
    if (terms_ != 0) return invert_(Access::data(total), sums_.data());
    zero_memory(Access::data(total), R::degree * sizeof(typename R::Coefficient));
  }

  void clear() {
    zero_memory(sums_.data(), Right::bytes);
    terms_ = 0;
  }

 private:
  template <class Self = RingEngine>
  using Stages = typename Self::template StagesFor<Arch, Self::template on_spectra<Arch, sum_of(1)>>;

  template <int P, class A>
  static auto transform_of(const A& a, Word* spare) {
    if constexpr (!Polynomial<A> && Left::kept) {
      if (Access::storage(a).ready()) return Access::storage(a).residues() + P * length;
      return Left::template forward<P>(spare, polynomial_in(a));
    } else {
      // It is not kept, so it need not end in the stored range, if the base product can take it as it is.
      constexpr const RingSpec& ring = RingEngine::template ring<Arch>;
      constexpr TransformPlan lazy =
          place_reductions(plan.model, forward_spec(ring, plan, forward_input(ring, plan.model, {})));
      if constexpr (basemul_for(lazy.output()).feasible) {
        return Stages<>::template forward<P, lazy.spec>(coefficients_of(polynomial_in(a)), spare, spare);
      } else {
        return Left::template forward<P>(spare, polynomial_in(a));
      }
    }
  }

  /// Of the sums. A signed word gets about zero in one step, and into [0, p) in two.
  static constexpr Range partial_range() {
    const bool centred = plan.model.is_signed() && RingEngine::template ring<Arch>.policy == Policy::lazy;
    return {centred ? -Int{plan.model.q} : Int{0}, plan.stored.hi};
  }

  static constexpr BasemulPlan basemul_for(const Range& left) {
    return plan_basemul(plan.model, plan.factors.block, 1, left, plan.stored);
  }

  static void invert(typename R::Coefficient* total, const std::byte* memory) {
    constexpr TransformSpec spec =
        place_reductions(plan.model, inverse_spec(RingEngine::template ring<Arch>, plan, partial_range()))
            .spec;
    const auto sums = assume<partial_range(), plan.model.wide_scale>(reinterpret_cast<const Word*>(memory));
    Scratch<Word, static_cast<std::size_t>(plan.primes.count * length), RingEngine::wiped> inverses{
        Uninitialized{}};
    for_each_constant<plan.primes.count>([&]<int P>() {
      Word* const target = inverses.data() + P * length;
      widen<plan.stored>(Stages<>::template inverse<P, spec>(sums + P * length, target, target));
    });
    constexpr IntegerSum sum{R::degree, capacity, RingEngine::residues,
                             sum_of(1).right.coefficients(R::modulus)};
    Stages<>::template recombine<sum, false>(filled(into<plan.stored>(inverses.data())), total);
  }

  Storage<std::byte, Right::bytes, RingEngine::wiped> sums_;
  int terms_ = 0;
  /// The sums lie as suits the build that began them, so they carry the function that reads them.
  void (*invert_)(typename R::Coefficient*, const std::byte*) = nullptr;
};

NTT_DETAIL_END
