// ML-KEM (FIPS 203): Z_3329[x]/(x^256 + 1).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "ntt/ntt.hpp"
#include "ntt/schemes/module.hpp"
#include "ntt/schemes/rounding.hpp"

NTT_DETAIL_BEGIN

template <std::size_t K, unsigned Eta1, unsigned Du, unsigned Dv, class... Options>
struct MlKemSet : VectorTransforms {
  template <class... More>
  using With = MlKemSet<K, Eta1, Du, Dv, Options..., More...>;

  static constexpr std::size_t k = K;
  static constexpr unsigned eta1 = Eta1, eta2 = 2;
  static constexpr unsigned du = Du, dv = Dv;

  using Ring = ntt::Ring<3329, 256, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Spectrum = ntt::Spectrum<Ring>;  ///< `values()` is the standard's NTT representation
  using Vector = std::array<Poly, k>;
  using VectorNtt = std::array<Spectrum, k>;
  using MatrixNtt = std::array<VectorNtt, k>;

  [[nodiscard]] static VectorNtt matrix_vector_ntt(const MatrixNtt& a, const VectorNtt& s) {
    return ntt::matvec(a, s);
  }
  [[nodiscard]] static VectorNtt transposed_matrix_vector_ntt(const MatrixNtt& a, const VectorNtt& y) {
    return ntt::matvec_transposed(a, y);
  }
  [[nodiscard]] static Spectrum inner_product_ntt(const VectorNtt& u, const VectorNtt& v) {
    return ntt::dot(u, v);
  }

  /// Compress_D: each coefficient times 2^D / q, rounded, in [0, 2^D).
  template <unsigned D>
  [[nodiscard]] static Poly compress(const Poly& a) {
    static_assert(1 <= D && D <= 11, "ntt: ML-KEM compresses to D bits, for D from 1 to 11.");
    return mapped<Ring, std::uint16_t>(eltwise::Compress<(1 <= D && D <= 11 ? int{D} : 1)>{},
                                       a);  // one error is enough
  }

  /// Decompress_D: the low D bits of each coefficient times q / 2^D, rounded.
  template <unsigned D>
  [[nodiscard]] static Poly decompress(const Poly& a) {
    static_assert(1 <= D && D <= 11, "ntt: ML-KEM decompresses from D bits, for D from 1 to 11.");
    return mapped<Ring, std::uint16_t>(eltwise::Decompress<(1 <= D && D <= 11 ? int{D} : 1)>{}, a);
  }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using MlKem512 = detail::MlKemSet<2, 3, 10, 4>;
using MlKem768 = detail::MlKemSet<3, 2, 10, 4>;
using MlKem1024 = detail::MlKemSet<4, 2, 11, 5>;

}  // namespace NTT_NAMESPACE::schemes
