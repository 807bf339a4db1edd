// Engine: from a ring's template arguments to its plans, and from a plan to the kernels that run it.
#pragma once

#include "ntt/engine/catalog.hpp"
#include "ntt/error.hpp"
#include "ntt/kernel/good_product.hpp"
#include "ntt/kernel/ntt_product.hpp"
#include "ntt/kernel/standard_transform.hpp"
#include "ntt/kernel/toom_product.hpp"
#include "ntt/kernel/wiping.hpp"
#include "ntt/plan/choose.hpp"

NTT_DETAIL_BEGIN

/// The first option of a kind, or else the default.
template <OptionKind Kind, class Default, class... Tags>
struct FindOption : Default {};
template <OptionKind Kind, class Default, class Tag, class... Tags>
struct FindOption<Kind, Default, Tag, Tags...>
    : std::conditional_t<Option<Tag>::kind == Kind, Option<Tag>, FindOption<Kind, Default, Tags...>> {};

struct Defaults {
  using Arches = DefaultArches;
  using List = DefaultReducers;
};

/// Options of these kinds leave the planner a free hand.
constexpr bool constrains_plan(OptionKind kind) {
  return kind != OptionKind::quotient && kind != OptionKind::wiping && kind != OptionKind::modulus;
}

template <std::uint64_t Q, std::size_t N, class... Tags>
struct Engine {
  using Arches = typename FindOption<OptionKind::processor, Defaults, Tags...>::Arches;
  using Baseline = decltype(baseline_of(Arches{}));
  using ReducerTypes = typename FindOption<OptionKind::reducer, Defaults, Tags...>::List;
  using Coefficient = Unsigned<coefficient_bits(Q)>;
  using ModuloQ = Residues<Q>;

  static constexpr std::uint64_t q = Q;
  static constexpr std::size_t n = N;
  static constexpr Range residues{0, Q - 1};
  static constexpr bool wiped = (std::is_same_v<Tags, Wiped> || ...);
  static constexpr bool constrained = (constrains_plan(Option<Tags>::kind) || ...);
  /// For processors that lack the baseline.
  using Fallback = std::conditional_t<constrained, ScalarArch, FallbackArch>;

  template <class Arch>
  static constexpr RingSpec ring = [] {
    RingSpec asked{{.q = Q, .n = static_cast<int>(N)}, &arch_model<Arch>, false, DefaultReducers::reducers};
    (Option<Tags>::apply(asked), ...);
    return asked;
  }();
  static constexpr RingShape shape = ring<Baseline>;
  static constexpr bool arch_named = ring<Baseline>.arch_named;

  template <class Arch, ProductSpec Job = ProductSpec{}>
  static constexpr Plan product_plan = plan_product(ring<Arch>, Job);
  template <class Arch>
  static constexpr Plan spectrum_plan = plan_spectrum(ring<Arch>);
  template <class Arch, ProductSpec Job>
  static constexpr Plan on_spectra = plan_on_spectra(ring<Arch>, spectrum_plan<Arch>, Job);

  // The kinds of work, each of which chooses its back end by its own plans.
  template <ProductSpec Job = ProductSpec{}>
  struct ForProduct {
    template <class Arch>
    static constexpr const Plan& plan() {
      return product_plan<Arch, Job>;
    }
  };
  struct ForSpectra {
    template <class Arch>
    static constexpr const Plan& plan() {
      return spectrum_plan<Arch>;
    }
  };

  /// The first of these back ends whose plan for this work beats those after it. It may be missing at run
  /// time.
  template <class Work, class First, class... Rest>
  static auto best_of(ArchList<First, Rest...>) {
    if constexpr (std::is_same_v<First, Baseline>) {
      return First{};
    } else {
      using Next = decltype(best_of<Work>(ArchList<Rest...>{}));
      return std::conditional_t<beats<Work, First, Next>(), First, Next>{};
    }
  }

  template <class Work, class Arch, class Next>
  static constexpr bool beats() {
    if constexpr (Arch::built && Arch::may_gain(Q) && N >= tuning::shortest_ring_to_widen) {
      constexpr const Plan& plan = Work::template plan<Arch>();
      return !plan.error.refused() && !plan.single && plan.cost < Work::template plan<Next>().cost;
    }
    return false;
  }

  /// Each branch takes a copy, so that a call which is not inlined cannot keep the others' out of registers.
  template <class Arch, class F>
  NTT_ALWAYS_INLINE static decltype(auto) call(F f) {
    return f.template operator()<Arch>();
  }

  /// Calls f<Arch>() with the back end that does this work on this machine.
  template <class Work, class F, class First, class... Rest>
  NTT_ALWAYS_INLINE static decltype(auto) dispatch(const F& f, ArchList<First, Rest...> list) {
    if constexpr (std::is_same_v<First, Baseline>) {
      return on_baseline<Work::template plan<Baseline>().single>(f);
    } else {
      if constexpr (std::is_same_v<First, decltype(best_of<Work>(list))>) {
        if (arch_named ? First::available() : First::preferred(N * sizeof(Coefficient)))
          return call<First>(f);
      }
      return dispatch<Work>(f, ArchList<Rest...>{});
    }
  }

  /// The same for work that gains nothing by width. `Portable` work runs on any processor.
  template <bool Portable = false, class F>
  NTT_ALWAYS_INLINE static decltype(auto) on_baseline(const F& f) {
    if constexpr (!Portable && !Baseline::certain) {
      if (!Baseline::available()) [[unlikely]] {
        if constexpr (arch_named) {
          fail("this processor lacks the back end that the ring names: ", Baseline::name);
        } else {
          return call<Fallback>(f);
        }
      }
    }
    return call<Baseline>(f);
  }

  template <class Arch, bool Single = false>
  using Elementwise =
      WipingIf<std::conditional_t<Single || std::is_same_v<Arch, Fallback>, ScalarArch, Arch>, wiped>;

  template <class Arch, const Plan& Chosen>
  using VecFor =
      std::conditional_t<Chosen.single, typename WipingIf<Arch, wiped>::template Single<WordOf<Chosen>>,
                         typename WipingIf<Arch, wiped>::template Vec<WordOf<Chosen>>>;

  template <class Arch, const Plan& Chosen>
  using StagesFor =
      Stages<Elementwise<Arch, Chosen.single>,
             Arithmetic<VecFor<Arch, Chosen>, typename ReducerTypes::template At<Chosen.reducer>,
                        Moduli(Chosen.model)>,
             ring<Arch>, Chosen>;

  template <class Arch>
  struct Standard : StandardTransform<StagesFor<Arch, spectrum_plan<Arch>>, ring<Arch>, spectrum_plan<Arch>> {
    /// A job with spectra among its operands.
    template <ProductSpec Job, class Target, class Left, class Right>
    static void multiply(const Target* targets, const Left* left, const Right* right) {
      run<Arch, on_spectra<Arch, Job>, Job>(targets, left, right);
    }
  };

  /// Takes sinks, and buffers of operands: the left ones row by row.
  template <class Arch, const Plan& Chosen, ProductSpec Job, class Target, class Left, class Right>
  static void run(const Target* targets, const Left* left, const Right* right) {
    static_assert(!Chosen.error.refused(), "ntt: the ring's options leave no way to do this product.");
    if constexpr (Chosen.good) {
      GoodProduct<StagesFor<Arch, Chosen>, ring<Arch>, Chosen, Job>::multiply(targets, left, right);
    } else if constexpr (Chosen.method == Method::ntt) {
      NttProduct<StagesFor<Arch, Chosen>, ring<Arch>, Chosen, Job>::multiply(targets, left, right);
    } else if constexpr (Chosen.method != Method::any) {
      using Product = ToomProduct<Elementwise<Arch, Chosen.single>, VecFor<Arch, Chosen>, Q,
                                  static_cast<int>(N), shape.quotient, Chosen.toom>;
      Product::template multiply<Job.rows, Job.columns>(targets, left, right);
    }
  }

  /// A job on coefficients. With one row and one column, the target may be an operand.
  template <ProductSpec Job = ProductSpec{}, class Target, class Left, class Right>
  static void multiply(const Target* targets, const Left* left, const Right* right) {
    dispatch<ForProduct<Job>>(
        [=]<class Arch>() { run<Arch, product_plan<Arch, Job>, Job>(targets, left, right); }, Arches{});
  }

  template <ProductSpec Job = ProductSpec{}, class Left, class Right>
  static void multiply_one(Coefficient* target, Left left, Right right) {
    const auto sink = into<residues>(target);
    multiply<Job>(&sink, &left, &right);
  }

  /// Calls f<Standard<Arch>>(), in a ring with a transform.
  template <class F>
  static void with_standard(const F& f) {
    dispatch<ForSpectra>([f]<class Arch>() { f.template operator()<Standard<Arch>>(); }, Arches{});
  }

  /// One step on each of n coefficients. The target may be a source.
  template <class Word = void, class Step, class Target, class... Source>
  static void map(Step step, Target target, Source... sources) {
    using Chosen = std::conditional_t<std::is_void_v<Word>, typename ModuloQ::SumWord, Word>;
    on_baseline([=]<class Arch>() {
      ModuloQ::template map<Elementwise<Arch>, N, Chosen>(step, N, target, sources...);
    });
  }

  template <class Source>
  static void scale(Coefficient* target, Source source, std::uint64_t factor) {
    using Word = typename ModuloQ::Word;
    map<Word>(eltwise::Scale<Word>{static_cast<Word>(factor)}, into<residues>(target), source);
  }

  /// Brings `count` integers into [0, q). `Count` is that number, or 0.
  template <std::size_t Count = N, class Source>
  static void reduce(Coefficient* target, Source source, std::size_t count = Count) {
    on_baseline(
        [=]<class Arch>() { ModuloQ::template reduce<Elementwise<Arch>, Count>(count, target, source); });
  }

  template <class Step, class... Source>
  static std::uint64_t largest(Step step, Source... sources) {
    return on_baseline(
        [=]<class Arch>() { return ModuloQ::template largest<Elementwise<Arch>, N>(step, sources...); });
  }
};

NTT_DETAIL_END
