// Whether a ring can work, and if not, the one compile error that says why.
#pragma once

#include "ntt/engine/engine.hpp"

// A C++20 static_assert takes only a literal, so these carry the numbers into the compiler's message.
namespace NTT_NAMESPACE::detail {
// clang-format off
template <auto> struct Modulus;
template <auto> struct Degree;
template <auto> struct Layer;
template <auto> struct BoundReached;
template <auto> struct WordLimit;
template <auto> struct PrimesReach;
template <auto> struct WordBits;
template <auto> struct NamedRoot;
template <auto> struct OrderNeeded;
template <auto> struct LayersNamed;
template <auto> struct LayersPossible;
template <auto> struct MiddlePower;
template <auto> struct BitsLeft;
template <auto> struct BitsNeeded;
// clang-format on
template <class...>
inline constexpr bool possible = false;
}  // namespace NTT_NAMESPACE::detail

NTT_DETAIL_BEGIN

template <class... Tags>
constexpr ErrorCode check_options() {
  constexpr OptionKind kinds[] = {Option<Tags>::kind..., OptionKind::unknown};
  constexpr ErrorCode errors[] = {Option<Tags>::error..., ErrorCode::none};
  for (std::size_t i = 0; i != sizeof...(Tags); ++i) {
    if (kinds[i] == OptionKind::unknown) return ErrorCode::unknown_option;
    if (errors[i] != ErrorCode::none) return errors[i];
    for (std::size_t j = 0; j < i; ++j) {
      if (kinds[i] == kinds[j]) return ErrorCode::repeated_option;
    }
  }
  return ErrorCode::none;
}

template <class RingEngine, class Arch>
constexpr PlanError error_on() {
  constexpr PlanError early = check_options_fit(RingEngine::template ring<Arch>);
  if constexpr (early.refused()) {
    return early;
  } else if constexpr (RingEngine::template product_plan<Arch>.error.refused() ||
                       !has_transform(RingEngine::shape)) {
    return RingEngine::template product_plan<Arch>.error;
  } else {
    return RingEngine::template spectrum_plan<Arch>.error;
  }
}

template <std::uint64_t Q, std::size_t N, class... Tags>
constexpr PlanError error_of_ring() {
  using RingEngine = Engine<Q, N, Tags...>;
  constexpr PlanError size = check_size(Q, Q == 0 && (std::is_same_v<Tags, ModuloWord> || ...), N);
  if constexpr (size.refused()) {
    return size;
  } else if constexpr (check_options<Tags...>() != ErrorCode::none) {
    return {check_options<Tags...>()};
  } else if constexpr (!RingEngine::Baseline::built) {
    return {ErrorCode::missing_backend};
  } else if constexpr (!RingEngine::constrained) {
    return check_shape(
        RingEngine::shape);  // with a free hand the planner always finds a way, so it need not run yet
  } else if constexpr (error_on<RingEngine, typename RingEngine::Baseline>().refused() ||
                       RingEngine::arch_named) {
    return error_on<RingEngine, typename RingEngine::Baseline>();
  } else {
    return error_on<RingEngine, ScalarArch>();  // whatever the -m flags, so that they never change the answer
  }
}

/// In the narrowest type that holds it, which compilers print most plainly.
template <Int X>
constexpr auto plain() {
  if constexpr (X <= 0x7fffffff) {
    return static_cast<int>(X);
  } else if constexpr (X <= ~std::uint64_t{0}) {
    return static_cast<std::uint64_t>(X);
  } else {
    return X;
  }
}

/// What a message shows of an option. A refused Custom reducer shows its step or its input (extend.hpp).
template <class Tag>
struct Evidence : std::type_identity<Tag> {};

template <ErrorCode F, auto Q, auto N, auto Found, auto Wanted, class... Tags>
struct Refuse {
  // clang-format off
  static_assert(F != ErrorCode::modulus || possible<Modulus<Q>>,
      "ntt: the modulus must be at least 2. For 2^64, name a WrappingRing.");
  static_assert(F != ErrorCode::degree || possible<Degree<N>>,
      "ntt: the degree must be at least 1 and at most 2^24.");
  static_assert(F != ErrorCode::unknown_option || possible<Tags...>,
      "ntt: unknown option. A Word takes an integer of 16, 32 or 64 bits, Simd needs <ntt/simd.hpp>, and "
      "Custom <ntt/extend.hpp> (docs/errors.md).");
  static_assert(F != ErrorCode::repeated_option || possible<Tags...>,
      "ntt: two options of one kind. Keep one of them (docs/errors.md).");
  static_assert(F != ErrorCode::missing_backend || possible<Tags...>,
      "ntt: this target lacks the back end that the ring names. Leave the arch option out (docs/errors.md).");
  static_assert(F != ErrorCode::trinomial || possible<MiddlePower<Found>, Degree<N>>,
      "ntt: a Trinomial's middle term needs a power above 0 and below the degree (docs/errors.md).");
  static_assert(F != ErrorCode::root_not_principal || possible<NamedRoot<Found>, Modulus<Q>>,
      "ntt: no power of this root is -1 modulo the composite modulus, so its transform has no inverse "
      "(docs/errors.md).");
  static_assert(F != ErrorCode::method || possible<Modulus<Q>, Tags...>,
      "ntt: this method does not work with this quotient, modulus or length. Leave it out (docs/errors.md).");
  static_assert(F != ErrorCode::no_transform || possible<Modulus<Q>, Degree<N>>,
      "ntt: Root and ReduceAt need a ring with a transform, and this one has none (docs/errors.md).");
  static_assert(F != ErrorCode::root_order || possible<NamedRoot<Found>, OrderNeeded<Wanted>, Modulus<Q>>,
      "ntt: the root has the wrong order, or is not below the modulus (docs/errors.md).");
  static_assert(F != ErrorCode::composite_modulus || possible<Modulus<Q>>,
      "ntt: KRed, Fermat and Custom need a prime modulus, and this one is composite (docs/errors.md).");
  static_assert(F != ErrorCode::layers || possible<LayersNamed<Found>, LayersPossible<Wanted>>,
      "ntt: the ring cannot split through that many layers, and ReduceAt needs all of them (docs/errors.md).");
  static_assert(F != ErrorCode::word || possible<WordBits<Found>, Modulus<Q>>,
      "ntt: the word is too narrow for this modulus. Name a wider Word, or none (docs/errors.md).");
  static_assert(F != ErrorCode::reducer || possible<Modulus<Q>, Degree<N>, Tags...>,
      "ntt: this reducer does not work with this modulus, word or processor (docs/errors.md).");
  static_assert(F != ErrorCode::merge || possible<Degree<N>, Tags...>,
      "ntt: Merge takes at least one layer, and a transform has at most 16 passes (docs/errors.md).");
  static_assert(F != ErrorCode::split || possible<Degree<N>, Tags...>,
      "ntt: each split is 2, 3 or 4 ways, and together they make at most n parts, and at most 4096 "
      "(docs/errors.md).");
  static_assert(F != ErrorCode::primes || possible<Tags...>,
      "ntt: Primes takes one to five different odd primes below 2^62 (docs/errors.md).");
  static_assert(F != ErrorCode::primes_unfit || possible<Modulus<Q>, Degree<N>, Tags...>,
      "ntt: these primes give no transform for this ring with its other options (docs/errors.md).");
  static_assert(F != ErrorCode::incomplete_reducer || possible<Tags...>,
      "ntt: a Custom reducer needs a Word, and the static constexpr members name, modulus, factor and "
      "reduce (docs/errors.md).");
  static_assert(F != ErrorCode::reducer_steps || possible<Tags...>,
      "ntt: a Custom reducer takes at most 64 steps, and each shift must stay within its Word (docs/errors.md).");
  static_assert(F != ErrorCode::reducer_range || possible<typename Evidence<Tags>::type...>,
      "ntt: this step of a Custom reducer cannot be bounded within its Word, for a product of two residues "
      "(docs/errors.md).");
  static_assert(F != ErrorCode::reducer_factor || possible<typename Evidence<Tags>::type...>,
      "ntt: a Custom reducer does not return its factor times this input, modulo q (docs/errors.md).");
  static_assert(F != ErrorCode::lost_bits || possible<BitsLeft<Found>, BitsNeeded<Wanted>>,
      "ntt: the word is too narrow for this method: after Toom's exact divisions too few bits are left "
      "(docs/errors.md).");
  // clang-format on
};

template <bool Inverse, class... Numbers>
struct RefuseOverflow {
  static_assert(Inverse || possible<Numbers...>,
                "ntt: overflow in the forward transform. Reduce before this layer, or widen the word "
                "(docs/errors.md).");
  static_assert(!Inverse || possible<Numbers...>,
                "ntt: overflow in the inverse transform. Reduce before this layer, or widen the word "
                "(docs/errors.md).");
};

template <class... Numbers>
struct RefusePrimes {
  static_assert(possible<Numbers...>,
                "ntt: the named primes cannot determine this product. Name more or larger ones, or make an "
                "operand a Small (docs/errors.md).");
};

/// The ring's Engine. A refused ring gets its one error, and then a harmless stand-in.
template <std::uint64_t Q, std::size_t N, class... Tags>
auto checked_engine() {
  constexpr PlanError error = error_of_ring<Q, N, Tags...>();
  constexpr Overflow overflow = error.overflow;
  if constexpr (!error.refused()) {
    return Engine<Q, N, Tags...>{};
  } else {
    using Refused = std::conditional_t<
        error.code == ErrorCode::overflow,
        RefuseOverflow<overflow.inverse, Layer<overflow.layer>, BoundReached<plain<overflow.bound>()>,
                       WordLimit<plain<overflow.limit>()>>,
        Refuse<error.code, plain<Q>(), plain<N>(), plain<error.found>(), plain<error.wanted>(), Tags...>>;
    static_cast<void>(sizeof(Refused));
    return Engine<(error.code == ErrorCode::modulus ? 17 : Q), (N < 1 || N > degree_limit ? 4 : N)>{};
  }
}

template <class R>
struct RingTraits;
template <std::uint64_t Q, std::size_t N, class... Options>
struct RingTraits<Ring<Q, N, Options...>> {
  using Checked = decltype(checked_engine<Q, N, Options...>());
};

template <class R>
using EngineOf = typename RingTraits<R>::Checked;

NTT_DETAIL_END
