// Falcon: the part that works in Z_12289[x]/(x^n + 1). Signing needs a floating-point FFT besides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <std::size_t N, std::uint32_t SquaredNormBound, class... Options>
struct FalconSet {
  template <class... More>
  using With = FalconSet<N, SquaredNormBound, Options..., More...>;

  using Ring = ntt::Ring<12289, N, Options...>;
  using Poly = ntt::Poly<Ring>;

  /// A signature (s1, s2) is valid up to this sum of squares.
  static constexpr std::uint32_t squared_norm_bound = SquaredNormBound;

  /// h = g / f, or nothing if f has no reciprocal. Only that verdict is revealed.
  [[nodiscard]] static std::optional<Poly> public_key(const Poly& f, const Poly& g) {
    std::optional<Poly> h = ntt::reciprocal(f);
    if (h) *h *= g;
    return h;
  }

  /// s1 = c - s2 h, the half of a signature that the verifier recomputes from the hashed message c.
  [[nodiscard]] static Poly recover_s1(const Poly& c, const Poly& s2, const Poly& h) { return c - s2 * h; }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using Falcon512 = detail::FalconSet<512, 34034726>;
using Falcon1024 = detail::FalconSet<1024, 70265242>;

}  // namespace NTT_NAMESPACE::schemes
