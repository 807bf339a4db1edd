// What each option means to the planner. A new reducer or back end is added here.
#pragma once

#include "ntt/arch/arm/cortex_m4.hpp"
#include "ntt/arch/arm/neon.hpp"
#include "ntt/arch/mips/mips64.hpp"
#include "ntt/arch/x86/avx512.hpp"
#include "ntt/options.hpp"
#include "ntt/plan/lift.hpp"
#include "ntt/reduce/barrett.hpp"
#include "ntt/reduce/fermat.hpp"
#include "ntt/reduce/fma.hpp"
#include "ntt/reduce/goldilocks.hpp"
#include "ntt/reduce/kred.hpp"
#include "ntt/reduce/naive.hpp"
#include "ntt/reduce/packed.hpp"
#include "ntt/reduce/packed_barrett.hpp"
#include "ntt/reduce/packed_montgomery.hpp"
#include "ntt/reduce/plantard.hpp"
#include "ntt/reduce/shoup.hpp"

NTT_DETAIL_BEGIN

template <int Index, class First, class... Rest>
struct Nth : Nth<Index - 1, Rest...> {};
template <class First, class... Rest>
struct Nth<0, First, Rest...> : std::type_identity<First> {};

template <class... Reducer>
struct ReducerList {
  static constexpr const ReducerModel* models[] = {&reducer_model<Reducer>...};
  static constexpr Reducers reducers{models, sizeof...(Reducer)};
  template <int Index>
  using At = typename Nth<Index, Reducer...>::type;
};

/// What the planner chooses from when no reducer is named.
using DefaultReducers = ReducerList<Montgomery, Shoup, Plantard, Fma, PackedPlantard, Goldilocks, Division>;

/// Back ends, from the quickest down.
template <class... Arch>
struct ArchList {};

using DefaultArches =
    ArchList<IfmaArch, Avx512Arch, Avx2Arch, NeonArch, Mips64Arch, CortexM4Arch, ScalarArch>;

/// The usual back end of this kind of processor, whether or not this build holds it.
#if defined(__x86_64__)
using HomeArch = Avx2Arch;
#elif defined(__aarch64__)
using HomeArch = NeonArch;
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
using HomeArch = CortexM4Arch;
#elif defined(__mips64)
using HomeArch = Mips64Arch;
#else
using HomeArch = ScalarArch;
#endif

/// The one that a list counts on: the first that is built and widens no other, or else the last.
template <class First, class... Rest>
auto baseline_of(ArchList<First, Rest...>) {
  if constexpr (sizeof...(Rest) == 0 || (First::built && !First::widens)) {
    return First{};
  } else {
    return baseline_of(ArchList<Rest...>{});
  }
}

/// A ring takes at most one option of each kind.
enum class OptionKind : std::uint8_t {
  unknown,
  quotient,
  word,
  reducer,
  butterflies,
  reductions,
  processor,
  root,
  layers,
  merging,
  method,
  primes,
  wiping,
  modulus,
};

template <OptionKind Kind>
struct OptionOf {
  static constexpr OptionKind kind = Kind;
  static constexpr ErrorCode error = ErrorCode::none;  ///< what is wrong with it in any ring
  static constexpr void apply(RingSpec&) {}
};

template <class Tag>
struct Option : OptionOf<OptionKind::unknown> {};

template <>
struct Option<Negacyclic> : OptionOf<OptionKind::quotient> {};
template <>
struct Option<Cyclic> : OptionOf<OptionKind::quotient> {
  static constexpr void apply(RingSpec& ring) { ring.quotient = cyclic; }
};
template <std::uint64_t K, std::int64_t A, std::int64_t B>
struct Option<Trinomial<K, A, B>> : OptionOf<OptionKind::quotient> {
  static constexpr void apply(RingSpec& ring) {
    ring.quotient = {.constant = B, .is_trinomial = true, .middle = A, .power = K};
  }
};

template <>
struct Option<Wiped> : OptionOf<OptionKind::wiping> {};
template <>
struct Option<Unwiped> : OptionOf<OptionKind::wiping> {};
template <>
struct Option<ModuloWord> : OptionOf<OptionKind::modulus> {};

template <std::integral T>
  requires(sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8)
struct Option<ntt::Word<T>> : OptionOf<OptionKind::word> {
  static constexpr void apply(RingSpec& ring) { ring.word = word_type<T>; }
};

/// The first of several reducers is the portable one.
template <class First, class... Others>
struct ReducerOption : OptionOf<OptionKind::reducer> {
  using List = ReducerList<First, Others...>;
  static constexpr void apply(RingSpec& ring) {
    ring.reducers = List::reducers;
    ring.reducer_named = true;
    ring.needs_own_prime = std::is_same_v<KRed, First> || std::is_same_v<Fermat, First>;
    if (std::is_same_v<KRed, First> && ring.q < 1 << 16)
      ring.reducer_word = word_type<std::int32_t>;  // as in the paper
  }
};
// clang-format off
template <> struct Option<reduce::Montgomery> : ReducerOption<Montgomery, PackedMontgomery> {};
template <> struct Option<reduce::Barrett> : ReducerOption<Barrett, PackedBarrett> {};
template <> struct Option<reduce::Shoup> : ReducerOption<Shoup> {};
template <> struct Option<reduce::Plantard> : ReducerOption<Plantard, PackedPlantard> {};
template <> struct Option<reduce::KRed> : ReducerOption<KRed> {};
template <> struct Option<reduce::Fermat> : ReducerOption<Fermat> {};
template <> struct Option<reduce::Naive> : ReducerOption<Naive> {};
// clang-format on

template <class... Arch>
struct ArchOption : OptionOf<OptionKind::processor> {
  using Arches = ArchList<Arch...>;
  static constexpr void apply(RingSpec& ring) { ring.arch_named = true; }
};
// clang-format off
template <> struct Option<arch::Scalar> : ArchOption<ScalarArch> {};
template <> struct Option<arch::Avx2> : ArchOption<Avx2Arch> {};
template <> struct Option<arch::Avx512> : ArchOption<IfmaArch, Avx512Arch> {};
template <> struct Option<arch::Swar> : ArchOption<SwarArch> {};
template <> struct Option<arch::Mips64> : ArchOption<Mips64Arch> {};
template <> struct Option<arch::Neon> : ArchOption<NeonArch> {};
template <> struct Option<arch::CortexM4> : ArchOption<CortexM4Arch> {};
// clang-format on

template <class T>
concept Butterfly = std::same_as<T, CooleyTukey> || std::same_as<T, GentlemanSande>;

template <Butterfly Forward, Butterfly Inverse>
struct Option<Butterflies<Forward, Inverse>> : OptionOf<OptionKind::butterflies> {
  static constexpr void apply(RingSpec& ring) {
    ring.twisted[0] = std::same_as<Forward, GentlemanSande>;
    ring.twisted[1] = std::same_as<Inverse, CooleyTukey>;
  }
};

template <Policy P, std::uint64_t ForwardMask = 0, std::uint64_t InverseMask = 0>
struct PolicyOption : OptionOf<OptionKind::reductions> {
  static constexpr void apply(RingSpec& ring) {
    ring.policy = P;
    ring.reduce_at[0] = ForwardMask;
    ring.reduce_at[1] = InverseMask;
  }
};
template <>
struct Option<Lazy> : PolicyOption<Policy::lazy> {};
template <>
struct Option<Eager> : PolicyOption<Policy::eager> {};
template <std::uint64_t ForwardMask, std::uint64_t InverseMask>
struct Option<ReduceAt<ForwardMask, InverseMask>> : PolicyOption<Policy::fixed, ForwardMask, InverseMask> {};

template <std::uint64_t R>
struct Option<Root<R>> : OptionOf<OptionKind::root> {
  static constexpr void apply(RingSpec& ring) {
    ring.root_named = true;
    ring.root = R;
  }
};

template <unsigned K>
struct Option<Layers<K>> : OptionOf<OptionKind::layers> {
  static constexpr void apply(RingSpec& ring) { ring.layers = static_cast<int>(smaller(K, 1000U)); }
};

template <unsigned K>
struct Option<Merge<K>> : OptionOf<OptionKind::merging> {
  static constexpr ErrorCode error = K == 0 ? ErrorCode::merge : ErrorCode::none;
  static constexpr void apply(RingSpec& ring) { ring.merge = static_cast<int>(smaller(K, 1000U)); }
};

template <std::uint64_t... P>
struct Option<Primes<P...>> : OptionOf<OptionKind::primes> {
  static constexpr PrimeList list = list_of_primes(std::initializer_list<std::uint64_t>{P...});
  static constexpr ErrorCode error = list.count == 0 ? ErrorCode::primes : ErrorCode::none;
  static constexpr void apply(RingSpec& ring) { ring.primes = &list; }
};

template <Method Named>
struct MethodOption : OptionOf<OptionKind::method> {
  static constexpr void apply(RingSpec& ring) { ring.method = Named; }
};
// clang-format off
template <> struct Option<method::Ntt> : MethodOption<Method::ntt> {};
template <> struct Option<method::Good> : MethodOption<Method::good> {};
template <> struct Option<method::Toom> : MethodOption<Method::toom> {};
template <> struct Option<method::Karatsuba> : MethodOption<Method::karatsuba> {};
template <> struct Option<method::Schoolbook> : MethodOption<Method::schoolbook> {};
// clang-format on

template <unsigned... Ways>
struct Option<method::Split<Ways...>> : OptionOf<OptionKind::method> {
  static constexpr bool exists = ((Ways >= 2 && Ways <= 4) && ...) && sizeof...(Ways) < 32;
  static constexpr ErrorCode error =
      exists && (std::uint64_t{1} * ... * Ways) <= max_named_parts ? ErrorCode::none : ErrorCode::split;
  static constexpr void apply(RingSpec& ring) {
    ring.method = Method::split;
    (ring.splits.append(Ways), ...);
  }
};

NTT_DETAIL_END
