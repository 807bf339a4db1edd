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
    return map_entries(v, [&c](const Spectrum& entry) -> Spectrum { return c * entry; });
  }

  /// A polynomial as a multiple of `high`, plus `low`. `low.centered(i)` is the standard's signed r0.
  struct Parts {
    Poly high, low;
  };

  /// Algorithm 35, Power2Round: r = 2^d high + low, with low in (-2^(d-1), 2^(d-1)].
  [[nodiscard]] static Parts power2round(const Poly& r) {
    const Poly high = Poly::generate([&](std::size_t i) { return (r[i] + (1U << (d - 1)) - 1) >> d; });
    return {high, r - high * (1U << d)};
  }

  /// Algorithm 36, Decompose: r = 2 gamma2 high + low modulo q, with |low| <= gamma2.
  [[nodiscard]] static Parts decompose(const Poly& r) {
    const Poly high = Poly::generate([&](std::size_t i) { return high_bits(r[i]); });
    return {high, r - high * (2 * gamma2)};
  }

  /// Algorithm 39, MakeHint: 1 where adding z changes the high part of r, and 0 elsewhere.
  [[nodiscard]] static Poly make_hint(const Poly& z, const Poly& r) {
    const Poly sum = r + z;
    return Poly::generate([&](std::size_t i) { return one_if_less(0, high_bits(r[i]) ^ high_bits(sum[i])); });
  }

  /// Algorithm 40, UseHint: the high part of r, moved one step towards r where the low bit of h is set.
  [[nodiscard]] static Poly use_hint(const Poly& h, const Poly& r) {
    return Poly::generate([&](std::size_t i) {
      const std::uint32_t step = nearest_step(r[i]), hint = h[i] & 1;
      const std::uint32_t upwards = hint & one_if_less(step * 2 * gamma2, r[i]);
      return remainder_by<steps>(steps + step + 2 * upwards - hint);
    });
  }

 private:
  /// q - 1 is this many steps of 2 gamma2.
  static constexpr std::uint32_t steps = P.gamma2_divisor / 2;

  /// In [0, steps]; a tie goes down.
  static std::uint32_t nearest_step(std::uint32_t r) { return divided_by<2 * gamma2>(r + gamma2 - 1); }
  static std::uint32_t high_bits(std::uint32_t r) { return remainder_by<steps>(nearest_step(r)); }
};

inline constexpr MlDsaParameters mldsa44{4, 4, 2, 39, 80, 17, 88};
inline constexpr MlDsaParameters mldsa65{6, 5, 4, 49, 55, 19, 32};
inline constexpr MlDsaParameters mldsa87{8, 7, 2, 60, 75, 19, 32};

NTT_DETAIL_END

namespace ntt::schemes {

using MlDsa44 = detail::MlDsaSet<detail::mldsa44>;
using MlDsa65 = detail::MlDsaSet<detail::mldsa65>;
using MlDsa87 = detail::MlDsaSet<detail::mldsa87>;

}  // namespace ntt::schemes
