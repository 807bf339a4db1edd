// ML-DSA-65's ring work, written the obvious way: as FIPS 204 has it.
#include <ntt/schemes/mldsa.hpp>

#include "jobs/job.hpp"
#include "jobs/operands.hpp"

namespace bench::dsa {
namespace {

using Scheme = ntt::schemes::MlDsa65::With<ntt::Unwiped>;
using Poly = Scheme::Poly;
using Spectrum = Scheme::Spectrum;

Scheme::MatrixNtt from_values(const Matrix& values) {
  Scheme::MatrixNtt matrix;
  for (std::size_t i = 0; i < k; ++i) {
    for (std::size_t j = 0; j < l; ++j) matrix[i][j] = Spectrum::from_values(values[i][j]);
  }
  return matrix;
}

template <std::size_t Length>
std::array<Poly, Length> polynomials(const std::array<Numbers, Length>& coefficients) {
  std::array<Poly, Length> vector;
  for (std::size_t i = 0; i < Length; ++i) vector[i] = Poly::from(coefficients[i]);
  return vector;
}

struct KeyGeneration : KeyOperands {
  std::array<Poly, k> t1, t0;

  void run() {
    const auto as1 = ntt::matvec(from_values(a_hat), polynomials(s1));
    for (std::size_t i = 0; i < k; ++i) {
      const auto [high, low] = Scheme::power2round(as1[i] + Poly::from(s2[i]));
      t1[i] = high;
      t0[i] = low;
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, t1, t0); }
};

/// The key is transformed once, for all the rounds of a signature.
struct SigningRound : RoundOperands {
  Scheme::MatrixNtt matrix = from_values(a_hat);
  std::array<Spectrum, l> s1_hat = Scheme::forward(polynomials(s1));
  std::array<Spectrum, k> s2_hat = Scheme::forward(polynomials(s2)),
                          t0_hat = Scheme::forward(polynomials(t0));
  std::array<Poly, k> w1, hint;
  std::array<Poly, l> z;
  bool accepted;

  void run() {
    const auto mask = polynomials(y);
    const auto w = ntt::matvec(matrix, mask);
    for (std::size_t i = 0; i < k; ++i) w1[i] = Scheme::decompose(w[i]).high;

    const Spectrum c_hat = ntt::forward(Poly::from(c));
    accepted = true;
    for (std::size_t i = 0; i < l; ++i) {
      z[i] = mask[i] + ntt::inverse(c_hat * s1_hat[i]);
      accepted &= ntt::norm(z[i]) < gamma1 - beta;
    }
    std::uint32_t ones = 0;
    for (std::size_t i = 0; i < k; ++i) {
      const Poly r = w[i] - ntt::inverse(c_hat * s2_hat[i]), ct0 = ntt::inverse(c_hat * t0_hat[i]);
      accepted &= ntt::norm(Scheme::decompose(r).low) < gamma2 - beta;
      accepted &= ntt::norm(ct0) < gamma2;
      hint[i] = Scheme::make_hint(-ct0, r + ct0);
      for (const std::uint32_t one : hint[i].coefficients()) ones += one;
    }
    accepted &= ones <= omega;
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w1, z, hint, accepted); }
};

struct Verification : VerificationOperands {
  std::array<Poly, k> w1;
  bool z_is_short;

  void run() {
    const auto response = polynomials(z);
    z_is_short = true;
    for (const Poly& entry : response) z_is_short &= ntt::norm(entry) < gamma1 - beta;

    const auto az_hat = ntt::matvec(from_values(a_hat), Scheme::forward(response));
    const Spectrum c_hat = ntt::forward(Poly::from(c));
    for (std::size_t i = 0; i < k; ++i) {
      const Poly w = ntt::inverse(az_hat[i] - c_hat * ntt::forward(Poly::from(t1[i]) * (1 << d)));
      w1[i] = Scheme::use_hint(Poly::from(hint[i]), w);
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w1, z_is_short); }
};

const Rows rows([] {
  const auto add = [](const std::string& name, const JobSide& ours) {
    compare_job(name, ours, peer_job(name), {1.10});
  };
  add("mldsa/keys", {"ML-DSA-65 key generation", start<KeyGeneration>});
  add("mldsa/round", {"ML-DSA-65 signing round", start<SigningRound>});
  add("mldsa/verify", {"ML-DSA-65 verification", start<Verification>});
});

}  // namespace
}  // namespace bench::dsa
