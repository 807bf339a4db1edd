// Saber (round 3): Z_8192[x]/(x^256 + 1), with small secrets.
#pragma once

#include <array>
#include <cstddef>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <std::size_t L, unsigned Mu, unsigned EpsilonT, class... Options>
struct SaberSet {
  template <class... More>
  using With = SaberSet<L, Mu, EpsilonT, Options..., More...>;

  static constexpr std::size_t l = L;
  static constexpr unsigned mu = Mu;
  /// The widths in bits of the moduli q, p and T.
  static constexpr unsigned epsilon_q = 13, epsilon_p = 10, epsilon_t = EpsilonT;

  using Ring = ntt::Ring<8192, 256, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Secret = ntt::Small<Ring, mu / 2>;
  using Vector = std::array<Poly, l>;
  using SecretVector = std::array<Secret, l>;
  using Matrix = std::array<Vector, l>;

  [[nodiscard]] static Vector matrix_vector_mul(const Matrix& a, const SecretVector& s) {
    return ntt::matvec(a, s);
  }
  [[nodiscard]] static Vector transposed_matrix_vector_mul(const Matrix& a, const SecretVector& s) {
    return ntt::matvec_transposed(a, s);
  }
  /// Modulo q. The low `epsilon_p` bits of each coefficient are the product modulo p.
  [[nodiscard]] static Poly inner_prod(const Vector& b, const SecretVector& s) { return ntt::dot(b, s); }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using LightSaber = detail::SaberSet<2, 10, 3>;
using Saber = detail::SaberSet<3, 8, 4>;
using FireSaber = detail::SaberSet<4, 6, 6>;

}  // namespace NTT_NAMESPACE::schemes
