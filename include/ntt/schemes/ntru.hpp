// NTRU (round 3), with Phi = (x^n - 1)/(x - 1):
//   Rq = Z_q[x]/(x^n - 1),  Sq = Z_q[x]/Phi,  S3 = Z_3[x]/Phi.
// An element of Sq is a Poly and one of S3 a Ternary. Results in either have coefficient n - 1 zero.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <std::size_t N, unsigned LogQ, bool Hrss, class... Options>
struct NtruSet {
  template <class... More>
  using With = NtruSet<N, LogQ, Hrss, Options..., More...>;

  using Ring = ntt::Ring<std::uint64_t{1} << LogQ, N, ntt::Cyclic, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Ternary = ntt::Small<Ring, 1>;

  static constexpr unsigned log_q = LogQ;
  static constexpr bool is_hrss = Hrss;
  /// The non-zero coefficients of g and m in HPS. HRSS fixes none, and has 0 here.
  static constexpr std::size_t weight = Hrss ? 0 : (std::size_t{1} << LogQ) / 8 - 2;

  [[nodiscard]] static Poly rq_mul(const Poly& a, const Ternary& t) { return a * t; }

  [[nodiscard]] static Poly to_sq(const Poly& a) {
    return Poly::generate([&a](std::size_t i) { return a[i] - a[N - 1]; });
  }
  [[nodiscard]] static Poly sq_mul(const Poly& a, const Poly& b) { return to_sq(a * b); }

  /// Phi is irreducible modulo 2, so only a = 0 mod (2, Phi) has no reciprocal; it gives zero.
  [[nodiscard]] static Poly sq_inverse(const Poly& a) { return to_sq(invert_modulo_phi(to_sq(a))); }

  /// Reads the coefficients in [-q/2, q/2), as the specification does.
  [[nodiscard]] static Ternary to_s3(const Poly& a) { return ternary(modulo_3_phi(a)); }

  /// The integer product's coefficients are at most n < q/2 in size, so Rq holds them exactly.
  [[nodiscard]] static Ternary s3_mul(const Ternary& a, const Ternary& b) { return to_s3(rq_mul(a, b)); }

  /// Phi is irreducible modulo 3, so only a = 0 in S3 has no reciprocal; it gives zero.
  [[nodiscard]] static Ternary s3_inverse(const Ternary& a) {
    return ternary(invert_modulo_phi(modulo_3_phi(a)));
  }

 private:
  using Poly3 = ntt::Poly<ntt::Ring<3, N, ntt::Cyclic>>;

  template <class R>
  static ntt::Poly<R> invert_modulo_phi(const ntt::Poly<R>& a) {
    auto result = Access::blank<ntt::Poly<R>>();
    invert_by_divsteps<R, InverseModulo::phi>(Access::data(result), Access::data(a));
    return result;
  }

  static Poly3 modulo_3_phi(const Poly& a) {
    // Flipping the top bit adds q/2 to the representative in [-q/2, q/2); the difference cancels it.
    constexpr int top = 1 << (LogQ - 1);
    return Poly3::generate([&a](std::size_t i) { return (a[i] ^ top) - (a[N - 1] ^ top); });
  }

  static Ternary ternary(const Poly3& a) {
    return Ternary::clamp(Poly::generate([&a](std::size_t i) { return (a[i] & 1) - (a[i] >> 1); }));
  }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using NtruHps2048509 = detail::NtruSet<509, 11, false>;
using NtruHps2048677 = detail::NtruSet<677, 11, false>;
using NtruHps4096821 = detail::NtruSet<821, 12, false>;
using NtruHrss701 = detail::NtruSet<701, 13, true>;

}  // namespace NTT_NAMESPACE::schemes
