// Setup: from a ring's template arguments to its plans, and from a plan to the kernels that run it.
#pragma once

#include "ntt/engine/catalog.hpp"
#include "ntt/error.hpp"
#include "ntt/kernel/ntt_product.hpp"
#include "ntt/kernel/toom_product.hpp"
#include "ntt/plan/choose.hpp"

NTT_DETAIL_BEGIN

/// The first option of a kind, or else the default.
template <OptionKind Kind, class Default, class... Tags>
struct FindOption : Default {};
template <OptionKind Kind, class Default, class Tag, class... Tags>
struct FindOption<Kind, Default, Tag, Tags...>
    : std::conditional_t<Option<Tag>::kind == Kind, Option<Tag>, FindOption<Kind, Default, Tags...>> {};

struct Defaults {
  using Arch = DefaultArch;
  using List = DefaultReducers;
};

template <std::uint64_t Q, std::size_t N, class... Tags>
struct Engine {
  using Preferred = typename FindOption<OptionKind::processor, Defaults, Tags...>::Arch;
  using ReducerTypes = typename FindOption<OptionKind::reducer, Defaults, Tags...>::List;

  static constexpr std::uint64_t q = Q;
  static constexpr std::size_t n = N;

  template <class Arch>
  static constexpr RingSpec ring = [] {
    RingSpec asked{
        .q = Q, .n = static_cast<int>(N), .arch = &arch_model<Arch>, .reducers = DefaultReducers::reducers};
    (Option<Tags>::apply(asked), ...);
    return asked;
  }();

  static constexpr bool arch_named = ring<Preferred>.arch_named;
  static constexpr bool cyclic = ring<Preferred>.cyclic;

  template <class Arch, ProductSpec J = ProductSpec{}>
  static constexpr Plan product_plan = plan_product(ring<Arch>, J);
  template <class Arch>
  static constexpr Plan spectrum_plan = plan_spectrum(ring<Arch>);
  template <class Arch, ProductSpec J>
  static constexpr Plan on_spectra = plan_on_spectra(ring<Arch>, spectrum_plan<Arch>, J);

  /// Calls f<Arch>() with the back end that runs on this machine. `Portable` work needs no such choice.
  template <bool Portable = false, class F>
  [[gnu::always_inline]] static decltype(auto) dispatch(const F& f) {
    if constexpr (!Portable && !Preferred::certain) {
      if (!Preferred::available()) [[unlikely]] {
        if constexpr (arch_named) {
          fail("this processor lacks the back end that the ring names: ", Preferred::name);
        } else {
          return f.template operator()<ScalarArch>();
        }
      }
    }
    return f.template operator()<Preferred>();
  }

  template <class Arch, const Plan& Chosen>
  using VecFor = std::conditional_t<Chosen.single, typename Arch::template Single<WordOf<Chosen>>,
                                    typename Arch::template Vec<WordOf<Chosen>>>;

  template <class Arch, const Plan& Chosen>
  using Transforms =
      NttProduct<Arithmetic<VecFor<Arch, Chosen>, typename ReducerTypes::template At<Chosen.reducer>,
                            Moduli(Chosen.model)>,
                 ring<Arch>, Chosen>;

  template <class Arch, const Plan& Chosen, class Target, class Left, class Right>
  static void run(Target* const* targets, const Left* const* left, const Right* const* right) {
    static_assert(!Chosen.error.refused(), "ntt: the ring's options leave no way to do this product.");
    if constexpr (Chosen.method == Method::ntt) {
      Transforms<Arch, Chosen>::multiply(targets, left, right);
    } else if constexpr (Chosen.method != Method::any) {
      ToomProduct<std::conditional_t<Chosen.single, ScalarArch, Arch>, VecFor<Arch, Chosen>, Q,
                  static_cast<int>(N), cyclic, Chosen.toom>::template multiply<Chosen.product>(targets, left,
                                                                                               right);
    }
  }

  /// A job on coefficients.
  template <ProductSpec J, class Target, class Left, class Right>
  static void multiply(Target* const* targets, const Left* const* left, const Right* const* right) {
    dispatch<product_plan<Preferred, J>.single>(
        [=]<class Arch>() { run<Arch, product_plan<Arch, J>>(targets, left, right); });
  }

  // Outside the lambda below, where g++ 16 cannot bind the plan.
  template <class Arch, class F>
  static void with_spectrum_on(F& f) {
    f.template operator()<Transforms<Arch, spectrum_plan<Arch>>>();
  }

  /// Calls f<Engine>() for the transform that a Spectrum is kept in.
  template <class F>
  static void with_spectrum(F f) {
    dispatch<spectrum_plan<Preferred>.single>([&]<class Arch>() { with_spectrum_on<Arch>(f); });
  }

  /// A job on spectra. In a ring with no transform, only the preferred back end keeps any.
  template <ProductSpec J, class Target, class Left, class Right>
  static void multiply_spectra(Target* const* targets, const Left* const* left, const Right* const* right) {
    dispatch<spectrum_plan<Preferred>.single || !has_transform(Q, N, cyclic)>(
        [=]<class Arch>() { run<Arch, on_spectra<Arch, J>>(targets, left, right); });
  }

  /// A job of one row and one column. On spectra, the target may be an operand.
  template <ProductSpec J = ProductSpec{}, class Target, class Left, class Right>
  static void multiply_one(Target* target, const Left* left, const Right* right) {
    if constexpr (J.uses_spectra()) {
      multiply_spectra<J>(&target, &left, &right);
    } else {
      multiply<J>(&target, &left, &right);
    }
  }

  /// One step on each coefficient. The target may be a source.
  template <class Step, class Target, class... Source>
  static void map(Step step, Target* target, const Source*... sources) {
    dispatch([&]<class Arch>() { Residues<Q>::template map<Arch>(step, N, target, sources...); });
  }

  /// Reduces `count` integers within R.
  template <class T, Range R = range_of_type<T>, class Target>
  static void reduce(std::size_t count, Target* target, const T* source) {
    dispatch([&]<class Arch>() { Residues<Q>::template reduce<Arch, T, R>(count, target, source); });
  }
};

NTT_DETAIL_END
