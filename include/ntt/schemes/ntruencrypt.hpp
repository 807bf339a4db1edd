// NTRUEncrypt with flat (not product-form) polynomials: Z_2048[x]/(x^n - 1).
#pragma once

#include <cstddef>
#include <optional>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <std::size_t N, std::size_t D, class... Options>
struct NtruEncryptSet {
  template <class... More>
  using With = NtruEncryptSet<N, D, Options..., More...>;

  using Ring = ntt::Ring<2048, N, ntt::Cyclic, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Ternary = ntt::Small<Ring, 1>;

  static constexpr int p = 3;
  /// F, g and r each have d coefficients 1 and d coefficients -1.
  static constexpr std::size_t d = D;

  [[nodiscard]] static Poly multiply(const Poly& a, const Ternary& t) { return a * t; }

  /// h = g / (1 + p F), or nothing if there is no such quotient. Only that verdict is revealed.
  [[nodiscard]] static std::optional<Poly> public_key(const Ternary& big_f, const Ternary& g) {
    std::optional<Poly> h = ntt::reciprocal(Poly{1} + Poly(big_f) * p);
    if (h) *h = multiply(*h, g);
    return h;
  }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using NtruEncrypt443 = detail::NtruEncryptSet<443, 115>;
using NtruEncrypt743 = detail::NtruEncryptSet<743, 247>;

}  // namespace NTT_NAMESPACE::schemes
