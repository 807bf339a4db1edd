// ML-DSA (FIPS 204): Z_8380417[x]/(x^256 + 1).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "ntt/ntt.hpp"
#include "ntt/schemes/module.hpp"
#include "ntt/schemes/rounding.hpp"

NTT_DETAIL_BEGIN

struct MlDsaParameters {
  std::size_t k, l;
  unsigned eta, tau, omega, gamma1_bits, gamma2_divisor;
};

template <MlDsaParameters P, class... Options>
struct MlDsaSet : VectorTransforms {
  template <class... More>
  using With = MlDsaSet<P, Options..., More...>;

  using Ring = ntt::Ring<8380417, 256, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Spectrum = ntt::Spectrum<Ring>;  ///< `values()` is the standard's NTT representation

  static constexpr std::size_t k = P.k, l = P.l;
  static constexpr unsigned d = 13, eta = P.eta, tau = P.tau, beta = tau * eta, omega = P.omega;
  static constexpr std::uint32_t gamma1 = std::uint32_t{1} << P.gamma1_bits;
  static constexpr std::uint32_t gamma2 = (8380417 - 1) / P.gamma2_divisor;

  using MatrixNtt = std::array<std::array<Spectrum, l>, k>;

  /// Algorithm 48, MatrixVectorNTT.
  [[nodiscard]] static std::array<Spectrum, k> matrix_vector_ntt(const MatrixNtt& a,
                                                                 const std::array<Spectrum, l>& v) {
    return ntt::matvec(a, v);
  }

  /// Algorithm 47, ScalarVectorNTT.
  template <std::size_t Length>
  [[nodiscard]] static std::array<Spectrum, Length> scalar_vector_ntt(const Spectrum& c,
                                                                      const std::array<Spectrum, Length>& v) {
    return c * v;
  }

  /// A polynomial as a multiple of `high`, plus `low`. `low.centered(i)` is the standard's signed r0.
  struct Parts {
    Poly high, low;
  };

  /// Algorithm 35, Power2Round: r = 2^d high + low, with low in (-2^(d-1), 2^(d-1)].
  [[nodiscard]] static Parts power2round(const Poly& r) {
    return split<1U << d>(eltwise::NearestStep<1U << d>{}, r);
  }

  /// Algorithm 36, Decompose: r = 2 gamma2 high + low modulo q, with |low| <= gamma2.
  [[nodiscard]] static Parts decompose(const Poly& r) {
    return split<2 * gamma2>(eltwise::HighBits<2 * gamma2>{}, r);
  }

  /// Algorithm 39, MakeHint: 1 where adding z changes the high part of r, and 0 elsewhere.
  [[nodiscard]] static Poly make_hint(const Poly& z, const Poly& r) {
    return mapped<Ring>(eltwise::MakeHint<2 * gamma2>{}, z, r);
  }

  /// Algorithm 40, UseHint: the high part of r, moved one step towards r where the low bit of h is set.
  [[nodiscard]] static Poly use_hint(const Poly& h, const Poly& r) {
    return mapped<Ring>(eltwise::UseHint<2 * gamma2>{}, h, r);
  }

 private:
  template <std::uint64_t Step, class High>
  static Parts split(High high, const Poly& r) {
    Parts parts{mapped<Ring>(high, r), Access::blank<Poly>()};
    ElementwiseCalls<EngineOf<Ring>>::map(eltwise::LowBits<Step>{}, into_coefficients(parts.low),
                                          coefficients_of(r), coefficients_of(parts.high));
    return parts;
  }
};

inline constexpr MlDsaParameters mldsa44{4, 4, 2, 39, 80, 17, 88};
inline constexpr MlDsaParameters mldsa65{6, 5, 4, 49, 55, 19, 32};
inline constexpr MlDsaParameters mldsa87{8, 7, 2, 60, 75, 19, 32};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using MlDsa44 = detail::MlDsaSet<detail::mldsa44>;
using MlDsa65 = detail::MlDsaSet<detail::mldsa65>;
using MlDsa87 = detail::MlDsaSet<detail::mldsa87>;

}  // namespace NTT_NAMESPACE::schemes
