// Ring: polynomials modulo q and x^n + 1, x^n - 1 or a trinomial, as a type.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/engine/diagnostics.hpp"
#include "ntt/options.hpp"

NTT_DETAIL_BEGIN

template <class RingEngine>
constexpr std::uint64_t root_of() {
  return standard_root(RingEngine::shape);
}

template <class RingEngine>
NTT_COLD std::uint64_t remembered_root() {
  // In halves, since not every processor stores 64 bits at once. A guard could stay held in a forked child.
  static constinit std::uint32_t low = 0;
  static constinit std::uint32_t high = 0;
  static constinit bool is_known = false;
  if (!load_atomically(is_known)) {
    const std::uint64_t root = opaque(&root_of<RingEngine>)();
    store_atomically(low, static_cast<std::uint32_t>(root));
    store_atomically(high, static_cast<std::uint32_t>(root >> 32));
    store_atomically(is_known, true);
  }
  return std::uint64_t{load_atomically(high)} << 32 | load_atomically(low);
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// Takes every modulus 2 <= Q < 2^64 and every degree 1 <= N <= 2^24. Options are in options.hpp.
template <std::uint64_t Q, std::size_t N, class... Options>
struct Ring {
  static constexpr std::uint64_t modulus = detail::EngineOf<Ring>::q;
  static constexpr std::size_t degree = detail::EngineOf<Ring>::n;

  /// The narrowest unsigned type that holds q - 1.
  using Coefficient = detail::Unsigned<detail::coefficient_bits(modulus)>;

  /// Whether the ring has the standard transform, which Spectrum::values() holds.
  static constexpr bool has_transform = detail::has_transform(detail::EngineOf<Ring>::shape);

  /// The root of unity of that transform. It is a constant expression for n <= 4096.
  NTT_PUBLIC static constexpr std::uint64_t root()
    requires has_transform
  {
    using RingEngine = detail::EngineOf<Ring>;
    if constexpr (degree <= 4096) {
      return std::integral_constant<std::uint64_t, detail::root_of<RingEngine>()>::value;
    } else {
      return std::is_constant_evaluated() ? detail::root_of<RingEngine>()
                                          : detail::remembered_root<RingEngine>();
    }
  }
};

/// The same modulo 2^64. Its `modulus` reads 0.
template <std::size_t N, class... Options>
using WrappingRing = Ring<0, N, detail::ModuloWord, Options...>;

/// Whether that Ring would compile. Never a hard error.
template <std::uint64_t Q, std::size_t N, class... Options>
inline constexpr bool supported = !detail::error_of_ring<Q, N, Options...>().refused();

}  // namespace NTT_NAMESPACE
