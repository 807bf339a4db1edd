// Compiling a ring's kernels once, for a program of several files.
#pragma once

#include "ntt/spectrum.hpp"

/// At global scope, before any use of the ring. Files that see it compile none of the ring's common kernels.
#define NTT_EXTERN_RING(...)                                             \
  template <>                                                            \
  inline constexpr bool ntt::detail::is_extern_ring<__VA_ARGS__> = true; \
  template <>                                                            \
  const ntt::detail::AnyCall* const ntt::detail::CompiledRing<__VA_ARGS__>::calls

/// At global scope, in one file.
#define NTT_COMPILE_RING(...)                                                                 \
  template <>                                                                                 \
  constinit const ntt::detail::AnyCall* const ntt::detail::CompiledRing<__VA_ARGS__>::calls = \
      ntt::detail::CommonCalls<ntt::detail::EngineOf<__VA_ARGS__>>::table

NTT_DETAIL_BEGIN

template <class... Each>
struct CallList {
  template <class... Other>
  constexpr CallList<Each..., Other...> operator+(CallList<Other...> /*other*/) const {
    return {};
  }

  /// Or -1.
  template <class Wanted>
  static constexpr int find() {
    constexpr bool matches[] = {std::is_same_v<Wanted, Each>...};
    for (int place = 0; place < int{sizeof...(Each)}; ++place) {
      if (matches[place]) return place;
    }
    return -1;
  }
  template <class Wanted>
  static constexpr int place_of = find<Wanted>();

  static inline const AnyCall table[] = {reinterpret_cast<AnyCall>(&Each::run)...};
};

/// The calls that depend on the ring alone. The list is the same under any flags.
template <class RingEngine>
class CommonCallsOf {
  using Coefficient = typename RingEngine::Coefficient;
  using Elementwise = ElementwiseCalls<RingEngine>;
  using Word = typename RingEngine::ModuloQ::Word;
  using Residues = Sink<Coefficient, RingEngine::residues>;
  using Plain = Buffer<Coefficient, RingEngine::residues>;
  using Signed = AnySmall<RingEngine::q>;

  template <class... Arguments>
  using Map = Call<typename Elementwise::template Map<typename RingEngine::ModuloQ::SumWord>, Arguments...>;
  template <class... Integer>
  using Reads = CallList<Call<typename Elementwise::Reduce, Coefficient*,
                              Buffer<Integer, range_of_type<Integer>>, std::size_t>...>;

  template <class A>
  using OnOne = CallList<Map<eltwise::Copy, Residues, A>, Map<eltwise::Negate, Residues, A>,
                         Call<typename Elementwise::template Map<Word>, eltwise::Scale<Word>, Residues, A>,
                         Call<typename Elementwise::CopySigned, Coefficient*, A, std::size_t, bool>,
                         Call<typename Elementwise::Largest, eltwise::Magnitude, A>>;
  template <class A, class B>
  using OnTwo = CallList<Map<eltwise::Add, Residues, A, B>, Map<eltwise::Subtract, Residues, A, B>,
                         Call<typename Elementwise::Largest, eltwise::Distance, A, B>>;
  template <class A, class B>
  using Product = Call<typename ProductCalls<RingEngine>::template Multiply<ProductSpec{}>, const Residues*,
                       const A*, const B*>;

  static constexpr auto on_coefficients() {
    using Centered = Sink<CenteredCoefficient<RingEngine::q>, centered_range(RingEngine::q)>;
    // NOLINTBEGIN(google-runtime-int)
    return Reads<signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long,
                 long long, unsigned long long>{} +
           // NOLINTEND(google-runtime-int)
           CallList<Map<eltwise::Center, Centered, Plain>>{} + OnOne<Plain>{} + OnOne<Signed>{} +
           OnTwo<Plain, Plain>{} + OnTwo<Plain, Signed>{} + OnTwo<Signed, Plain>{} + OnTwo<Signed, Signed>{};
  }

  template <class Calls, int... Fewer>
  static constexpr auto on_spectra(std::integer_sequence<int, Fewer...> /*columns*/) {
    using Values = typename Calls::Values;
    using Target = typename Calls::Target;
    return CallList<Call<typename Calls::Forward, Target, Plain>,
                    Call<typename Calls::Forward, Target, Signed>,
                    Call<typename Calls::Inverse, Residues, Values, bool>,
                    Call<typename Calls::Accumulate, typename Calls::Tally*, Coefficient*, Values, Values>,
                    Call<typename Calls::template Dot<Fewer + 1, false>, const Target*, const Values*,
                         const Values*, int>...,
                    Call<typename Calls::template Dot<Fewer + 1, Calls::has_kernel_for_one_row(Fewer + 1)>,
                         const Target*, const Values*, const Values*, int>...,
                    Map<eltwise::Add, Target, Values, Values>, Map<eltwise::Subtract, Target, Values, Values>,
                    Map<eltwise::Negate, Target, Values>, Map<eltwise::Copy, Residues, Values>>{};
  }

  template <class Calls>
  static constexpr auto on_factors() {
    using Values = typename Calls::Values;
    if constexpr (Calls::Format::factor != 1) {
      return CallList<Map<typename Calls::Convert, typename Calls::Target, Values, Values>,
                      Map<eltwise::AddConstantMultiple<Calls::undo>, Residues, Values>>{};
    } else {
      return CallList<>{};
    }
  }

  static constexpr auto products() {
    if constexpr (ProductCalls<RingEngine>::shares) {
      return CallList<Product<Plain, Plain>, Product<Plain, Signed>, Product<Signed, Plain>,
                      Product<Signed, Signed>>{};
    } else if constexpr (outgrows_named_primes(RingEngine::template ring<typename RingEngine::Baseline>,
                                               {})) {
      return CallList<>{};
    } else {
      return CallList<Product<Plain, Plain>>{};
    }
  }

 public:
  static constexpr auto all() {
    if constexpr (has_transform(RingEngine::shape)) {
      using Calls = SpectrumCalls<RingEngine>;
      return on_coefficients() + products() + on_factors<Calls>() +
             on_spectra<Calls>(std::make_integer_sequence<int, Calls::most_columns>{});
    } else {
      return on_coefficients() + products();
    }
  }
};

template <class RingEngine>
struct CommonCalls : decltype(CommonCallsOf<RingEngine>::all()){};

NTT_DETAIL_END
