// NewHope: Z_12289[x]/(x^n + 1), with spectra that travel in natural order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <std::size_t N, std::uint64_t Gamma, unsigned K, class... Options>
struct NewHopeSet {
  template <class... More>
  using With = NewHopeSet<N, Gamma, K, Options..., More...>;

  using Ring = ntt::Ring<12289, N, ntt::Root<Gamma>, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Spectrum = ntt::Spectrum<Ring>;
  using Values = std::array<std::uint16_t, N>;

  /// Noise is the difference of two sums of k bits.
  static constexpr unsigned k = K;

  /// Entry i is a(gamma^(2 i + 1)) in [0, q), where gamma is `Ring::root()`.
  [[nodiscard]] static Values natural_values(const Spectrum& a) {
    Values values = a.values();
    ntt::bit_reverse(values);
    return values;
  }

  /// The way back. Values are reduced modulo q.
  [[nodiscard]] static Spectrum from_natural_values(const Values& values) {
    Spectrum a = Spectrum::from_values(values);
    ntt::bit_reverse(std::span(Access::storage(a).memory(), N));
    return a;
  }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

/// The smaller set of the NIST submission.
using NewHope512 = detail::NewHopeSet<512, 10968, 8>;
/// The set of the 2016 papers. The NIST submission has the same ring and transform, with k = 8.
using NewHope1024 = detail::NewHopeSet<1024, 7, 16>;

}  // namespace NTT_NAMESPACE::schemes
