// ML-DSA-65's ring work with `reduced`, `Small` and `Sum`.
#include <ntt/schemes/mldsa.hpp>

#include "jobs/job.hpp"
#include "jobs/operands.hpp"
#include "work.hpp"

namespace bench::dsa {
namespace {

using Scheme = ntt::schemes::MlDsa65::With<ntt::Unwiped>;
using R = Scheme::Ring;
using Poly = Scheme::Poly;
using Spectrum = Scheme::Spectrum;
using Secret = ntt::Small<R, eta>;
using Challenge = ntt::Small<R, 1>;

/// A row of the matrix, as its sampler left it, by a transformed vector.
ntt::Sum<R> dot(const Row& values, const std::array<Spectrum, l>& spectra) {
  ntt::Sum<R> sum;
  for (std::size_t j = 0; j < l; ++j) sum.add_values(ntt::reduced(values[j]), spectra[j]);
  return sum;
}

template <class Entry, std::size_t Length>
auto transformed(const std::array<Numbers, Length>& coefficients) {
  return array_of<Length>([&](std::size_t i) { return ntt::forward(Entry::from(coefficients[i])); });
}

struct KeyGeneration : KeyOperands {
  std::array<Poly, k> t1, t0;

  void run() {
    const auto s1_hat = transformed<Poly>(s1);
    for (std::size_t i = 0; i < k; ++i) {
      const auto [high, low] = Scheme::power2round(dot(a_hat[i], s1_hat).poly() + Secret::clamp(s2[i]));
      t1[i] = high;
      t0[i] = low;
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, t1, t0); }
};

/// The key is prepared once, for all the rounds of a signature. c s1 and c s2 are products of Smalls.
struct SigningRound : RoundOperands {
  Scheme::MatrixNtt matrix = array_of<k>([this](std::size_t i) {
    return array_of<l>([&](std::size_t j) { return Spectrum::from_values(ntt::reduced(a_hat[i][j])); });
  });
  std::array<Secret, l> small_s1 = array_of<l>([this](std::size_t i) { return Secret::from(s1[i]); });
  std::array<Secret, k> small_s2 = array_of<k>([this](std::size_t i) { return Secret::from(s2[i]); });
  std::array<Spectrum, k> t0_hat = transformed<Poly>(t0);
  std::array<Poly, k> w1, hint;
  std::array<Poly, l> z;
  bool accepted;

  void run() {
    for (std::size_t i = 0; i < l; ++i) z[i] = Poly::from(y[i]);
    const auto w = ntt::matvec(matrix, z);
    for (std::size_t i = 0; i < k; ++i) w1[i] = Scheme::decompose(w[i]).high;

    const Challenge challenge = Challenge::clamp(c);
    const Spectrum c_hat = ntt::forward(Poly(challenge));
    accepted = true;
    for (std::size_t i = 0; i < l; ++i) {
      z[i] += challenge * small_s1[i];
      accepted &= ntt::norm(z[i]) < gamma1 - beta;
    }
    std::uint32_t ones = 0;
    for (std::size_t i = 0; i < k; ++i) {
      const Poly r = w[i] - challenge * small_s2[i], ct0 = ntt::inverse(c_hat * t0_hat[i]);
      accepted &= ntt::norm(Scheme::decompose(r).low) < gamma2 - beta;
      accepted &= ntt::norm(ct0) < gamma2;
      hint[i] = Scheme::make_hint(ct0, r);  // the standard's (-ct0, r + ct0) compares the same two high parts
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
    z_is_short = true;
    const auto z_hat = array_of<l>([this](std::size_t j) {
      const Poly entry = Poly::from(z[j]);
      z_is_short &= ntt::norm(entry) < gamma1 - beta;
      return ntt::forward(entry);
    });
    const Spectrum shifted_c_hat = ntt::forward(Poly::from(c) * (1 << d));
    for (std::size_t i = 0; i < k; ++i) {
      ntt::Sum<R> w = dot(a_hat[i], z_hat);
      w.subtract(ntt::forward(Poly::from(ntt::reduced(t1[i]))), shifted_c_hat);
      w1[i] = Scheme::use_hint(Poly::from(ntt::reduced(hint[i])), w.poly());
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w1, z_is_short); }
};

const Rows rows([] {
  const auto add = [](const std::string& name, const JobSide& ours) {
    compare_job(name + "-tuned", ours, peer_job(name), {0.90});
  };
  add("mldsa/keys", {"ML-DSA-65 key generation, with Sum", start<KeyGeneration>});
  add("mldsa/round", {"ML-DSA-65 signing round, with Small", start<SigningRound>});
  add("mldsa/verify", {"ML-DSA-65 verification, with Sum", start<Verification>});
});

}  // namespace
}  // namespace bench::dsa
