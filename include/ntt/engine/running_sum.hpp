// What a Sum holds: in a ring with the standard transform, and in one without.
#pragma once

#include <optional>

#include "ntt/engine/sums.hpp"

NTT_DETAIL_BEGIN

/// Products add up unreduced, until as many are there as the proof allows. Then they join `earlier_`.
template <class R>
class StandardSum {
  using S = EngineOf<R>;
  using Coefficient = typename S::Coefficient;

 public:
  /// Neither operand holds a factor.
  void add(const StandardSpectrum<S>& a, const StandardSpectrum<S>& b) {
    S::with_standard([&]<class T>() { add<T>(a.template plain<T>(), b); });
  }

  template <class Numbers>
  void add_values(Numbers& numbers, const StandardSpectrum<S>& b) {
    S::with_standard([&]<class T>() {
      if constexpr (Loadable<Numbers> && is_reduced<Numbers> && T::in_standard_order) {
        check_length(std::ranges::size(numbers), S::n);
        add<T>(buffer_of<S>(numbers), b);
      } else if constexpr (reads_in_place<S, T, Numbers>() && !T::in_standard_order) {
        check_length(std::ranges::size(numbers), S::n);
        add<T>(T::unordered(buffer_of<S>(numbers)), b);
      } else {
        StandardSpectrum<S> a{Uninitialized{}};
        a.read_standard(numbers);
        add<T>(a.template plain<T>(), b);
      }
    });
  }

  void write(StandardSpectrum<S>& total) const {
    S::with_standard(
        [&]<class T>() { Sums<T>::reduce(total.template sink<T, T::deferred>(), sums_.data()); });
    if (earlier_) total.map(eltwise::Add{}, total, *earlier_);
  }

 private:
  template <class T, class Left>
  void add(Left left, const StandardSpectrum<S>& b) {
    if (terms_ == Sums<T>::capacity) make_room();
    Sums<T>::add(sums_.data(), left, b.template plain<T>());
    ++terms_;
  }

  NTT_NOINLINE void make_room() {
    StandardSpectrum<S> total{Uninitialized{}};
    write(total);
    earlier_ = std::move(total);
    zero_memory(sums_.data(), size * sizeof(Coefficient));
    terms_ = 0;
  }

  /// Room for two of the baseline's words for each coefficient. From 32 bytes on, it is aligned for any word.
  static constexpr std::size_t size =
      larger<std::size_t>(2 * S::n * sizeof(WordOf<S::template spectrum_plan<typename S::Baseline>>), 32) /
      sizeof(Coefficient);

  /// A back end with wider words than those sums in a spectrum's format.
  template <class T>
  using Sums = typename T::template Sums<size>;

  Storage<Coefficient, size, S::wiped> sums_;
  std::optional<StandardSpectrum<S>> earlier_;
  int terms_ = 0;
};

/// Products add up modulo the helper primes that the right operands are kept in, for as long as those pin the
/// sum down. Then they join `earlier_`, as does any product whose operands keep no transforms.
template <class R, std::uint64_t Bound>
class RnsSum {
  using S = EngineOf<R>;
  using Arch = typename S::Baseline;
  using Right = std::remove_cvref_t<decltype(Access::storage(std::declval<Spectrum<R, Bound>&>()))>;
  using Left = RnsSpectrum<Poly<R>>;

  static constexpr ProductSpec job_of(int terms) {
    return {1, terms, {0, true}, Traits<Spectrum<R, Bound>>::operand};
  }
  static constexpr int capacity = [] {
    if constexpr (Right::kept) {
      constexpr const Plan& kept = S::template spectrum_plan<Arch>;
      const auto primes = [&](int terms) {
        return primes_needed(integer_bound(S::q, S::n, job_of(terms)), kept.primes);
      };
      int terms = tuning::most_terms_on_helper_primes;
      while (kept.lifted && primes(terms) > primes(1)) --terms;
      return terms;
    }
    return 0;
  }();
  static constexpr const Plan& plan = S::template on_spectra<Arch, job_of(1)>;
  using Word = WordOf<S::template spectrum_plan<Arch>>;
  static constexpr std::ptrdiff_t length = S::template spectrum_plan<Arch>.factors.length();
  static constexpr auto words = [] {
    if constexpr (Right::kept) return static_cast<std::size_t>(plan.primes.count * length);
    return std::size_t{0};
  }();

 public:
  /// `a` is a Poly or a Spectrum.
  template <class A>
  void add(const A& a, const Spectrum<R, Bound>& b) {
    if constexpr (Right::kept) {
      if (Access::storage(b).ready()) return add_transformed(a, Access::storage(b));
    }
    add_coefficients(polynomial_in(a), polynomial_in(b));
  }

  void write(Poly<R>& total) const {
    if constexpr (Right::kept) {
      if (terms_ != 0) {
        invert(total);
        if (earlier_) total += *earlier_;
        return;
      }
    }
    if (earlier_) {
      total = *earlier_;
    } else {
      zero_memory(Access::data(total), S::n * sizeof(typename S::Coefficient));
    }
  }

 private:
  template <class Self = S>
  using Stages = typename Self::template StagesFor<Arch, Self::template on_spectra<Arch, job_of(1)>>;

  template <class B>
  NTT_NOINLINE void add_coefficients(const Poly<R>& a, const B& b) {
    if (!earlier_) earlier_.emplace();
    *earlier_ += a * b;
  }

  /// This and `invert` are out of line, so that the stack holds the scratch of only one at a time.
  template <class A>
  NTT_NOINLINE void add_transformed(const A& a, const Right& b) {
    if (terms_ == capacity) make_room();
    Scratch<Word, static_cast<std::size_t>(length), S::wiped> spare{Uninitialized{}};
    for_each_constant<plan.primes.count>([&]<int P>() {
      const auto left = transform_of<P>(a, spare.data());
      const auto right = b.residues() + P * length;
      const auto output = onto(into<partial_range(), plan.model.wide_scale>(sums_.data() + P * length));
      Stages<>::template multiply<P, basemul_for(decltype(left)::range), 1>(&left, &right, &output);
    });
    ++terms_;
  }

  template <int P, class A>
  static auto transform_of(const A& a, Word* spare) {
    if constexpr (!Polynomial<A> && Left::kept) {
      if (Access::storage(a).ready()) return Access::storage(a).residues() + P * length;
      return Left::template forward<P>(spare, polynomial_in(a));
    } else {
      // It is not kept, so it need not end in the stored range, if the base product can take it as it is.
      constexpr const RingSpec& ring = S::template ring<Arch>;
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
    const bool centred = plan.model.is_signed() && S::template ring<Arch>.policy == Policy::lazy;
    return {centred ? -Int{plan.model.q} : Int{0}, plan.stored.hi};
  }

  static constexpr BasemulPlan basemul_for(const Range& left) {
    return plan_basemul(plan.model, plan.factors.block, 1, left, plan.stored);
  }

  NTT_NOINLINE void invert(Poly<R>& total) const {
    constexpr TransformSpec spec =
        place_reductions(plan.model, inverse_spec(S::template ring<Arch>, plan, partial_range())).spec;
    Scratch<Word, words, S::wiped> inverses{Uninitialized{}};
    for_each_constant<plan.primes.count>([&]<int P>() {
      Word* const target = inverses.data() + P * length;
      const auto sums = assume<partial_range(), plan.model.wide_scale>(sums_.data() + P * length);
      widen<plan.stored>(Stages<>::template inverse<P, spec>(sums, target, target));
    });
    constexpr IntegerSum sum{S::n, capacity, Range{0, S::q - 1}, job_of(1).right.coefficients(S::q)};
    Stages<>::template recombine<sum, false>(filled(into<plan.stored>(inverses.data())), Access::data(total));
  }

  NTT_NOINLINE void make_room() {
    auto total = Access::blank<Poly<R>>();
    write(total);
    earlier_ = std::move(total);
    zero_memory(sums_.data(), words * sizeof(Word));
    terms_ = 0;
  }

  Storage<Word, words, S::wiped> sums_;
  std::optional<Poly<R>> earlier_;
  int terms_ = 0;
};

NTT_DETAIL_END
