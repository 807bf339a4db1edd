// Engine: from a ring's template arguments to its plans, and to the back end that runs each on this machine.
#pragma once

#include "ntt/engine/catalog.hpp"
#include "ntt/error.hpp"
#include "ntt/kernel/stages.hpp"
#include "ntt/kernel/wiping.hpp"
#include "ntt/plan/choose.hpp"

namespace NTT_NAMESPACE {
template <std::uint64_t Q, std::size_t N, class... Options>
struct Ring;
}  // namespace NTT_NAMESPACE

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
  using Named = Ring<Q, N, Tags...>;
  using Arches = typename FindOption<OptionKind::processor, Defaults, Tags...>::Arches;
  using Baseline = decltype(baseline_of(Arches{}));
  using ReducerTypes = typename FindOption<OptionKind::reducer, Defaults, Tags...>::List;
  using Coefficient = Unsigned<coefficient_bits(Q)>;
  using ModuloQ = Residues<Q>;

  static constexpr std::uint64_t q = Q;
  static constexpr std::size_t n = N;
  static constexpr Range residues{0, Q - 1};
  static constexpr bool wiped = !(std::is_same_v<Tags, Unwiped> || ...);
  static constexpr bool constrained = (constrains_plan(Option<Tags>::kind) || ...);
  /// For processors that lack the baseline.
  using Fallback = std::conditional_t<constrained, ScalarArch, FallbackArch>;

  template <class Arch>
  static constexpr RingSpec request() {
    RingSpec asked{{.q = Q, .n = static_cast<int>(N)}, &arch_model<Arch>, false, DefaultReducers::reducers};
    (Option<Tags>::apply(asked), ...);
    return asked;
  }
  template <class Arch>
  static constexpr RingSpec ring = request<Arch>();
  static constexpr RingShape shape = ring<Baseline>;
  static constexpr bool arch_named = ring<Baseline>.arch_named;
  static constexpr bool names_primes = ((Option<Tags>::kind == OptionKind::primes) || ...);

  /// The back end whose plan fixes the size and the format of the ring's spectra. No flag of a build changes
  /// it.
  using Home = std::conditional_t<arch_named && !Baseline::follows_flags, Baseline, HomeArch>;

  template <class Arch, ProductSpec Product = ProductSpec{}>
  static constexpr Plan product_plan = plan_product(ring<Arch>, Product);

  template <class Arch>
  static constexpr Plan plan_spectra() {
    if constexpr (std::is_same_v<Arch, Home> || !has_transform(shape)) {
      return plan_spectrum(ring<Arch>);
    } else {
      return plan_spectrum(ring<Arch>, stored_range(ring<Home>, spectrum_plan<Home>));
    }
  }
  template <class Arch>
  static constexpr Plan spectrum_plan = plan_spectra<Arch>();
  template <class Arch, ProductSpec Product>
  static constexpr Plan on_spectra = plan_on_spectra(ring<Arch>, spectrum_plan<Arch>, Product);

  // The kinds of work, each of which chooses its back end by its own plans.
  template <ProductSpec Product = ProductSpec{}>
  struct ForProduct {
    template <class Arch>
    static constexpr const Plan& plan() {
      return product_plan<Arch, Product>;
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
  NTT_ALWAYS_INLINE static decltype(auto) enter(F f) {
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
          return enter<First>(f);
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
          return enter<Fallback>(f);
        }
      }
    }
    return enter<Baseline>(f);
  }

  /// Whether this back end does all its transforms in plain loops, with no plan.
  template <class Arch>
  static constexpr bool is_plain = std::is_same_v<Arch, FallbackArch> && has_transform(shape) &&
                                   standard_factorization(shape).layers() > 0;

  template <class Arch, bool Single = false>
  using Elementwise =
      WipingIf<std::conditional_t<Single || std::is_same_v<Arch, Fallback>, ScalarArch, Arch>, wiped>;

  template <class Arch, const Plan& ThePlan>
  using VecFor =
      std::conditional_t<ThePlan.single, typename WipingIf<Arch, wiped>::template Single<WordOf<ThePlan>>,
                         typename WipingIf<Arch, wiped>::template Vec<WordOf<ThePlan>>>;

  template <class Arch, const Plan& ThePlan>
  using StagesFor =
      Stages<Elementwise<Arch, ThePlan.single>,
             Arithmetic<VecFor<Arch, ThePlan>, typename ReducerTypes::template At<ThePlan.reducer>,
                        Moduli(ThePlan.model)>,
             ring<Arch>, ThePlan>;
};

NTT_DETAIL_END
