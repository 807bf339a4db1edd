// ML-KEM-768's ring work with `reduced`, `Small` and `Sum`. No matrix of spectra is ever made.
#pragma once

#include <ntt/ntt.hpp>

#include "job.hpp"
#include "operands.hpp"
#include "unwiped.hpp"

namespace bench::kem::tuned {

using R = UnwipedRing<q, n>;
using Poly = ntt::Poly<R>;
using Noise = ntt::Small<R, eta>;
using NoiseSpectra = std::array<ntt::Spectrum<R, eta>, k>;

inline NoiseSpectra forward(const Vector& noise) {
  return {ntt::forward(Noise::clamp(noise[0])), ntt::forward(Noise::clamp(noise[1])),
          ntt::forward(Noise::clamp(noise[2]))};
}

inline ntt::Sum<R, eta> dot(const Vector& values, const NoiseSpectra& spectra) {
  ntt::Sum<R, eta> sum;
  for (std::size_t j = 0; j < k; ++j) sum.add_values(ntt::reduced(values[j]), spectra[j]);
  return sum;
}

struct KeyGeneration : KeyOperands {
  std::array<std::array<R::Coefficient, n>, k> public_key, secret_key;

  void run() {
    const NoiseSpectra s_hat = forward(s);
    for (std::size_t i = 0; i < k; ++i) {
      public_key[i] = (dot(a_hat[i], s_hat).spectrum() + ntt::forward(Poly::from(e[i]))).values();
      secret_key[i] = s_hat[i].values();
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, public_key, secret_key); }
};

struct Encryption : EncryptionOperands {
  std::array<Poly, k> u;
  Poly v;

  void run() {
    const NoiseSpectra y_hat = forward(y);
    for (std::size_t i = 0; i < k; ++i) u[i] = dot(a_hat[i], y_hat).poly() + Poly::from(e1[i]);
    v = dot(t_hat, y_hat).poly() + Poly::from(e2) + Poly::from(ntt::reduced(mu));
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, u, v); }
};

struct Decryption : DecryptionOperands {
  Poly w;

  void run() {
    ntt::Sum<R> sum;
    for (std::size_t j = 0; j < k; ++j)
      sum.add_values(ntt::reduced(s_hat[j]), ntt::forward(Poly::from(ntt::reduced(u[j]))));
    w = Poly::from(ntt::reduced(v)) - sum.poly();
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w); }
};

}  // namespace bench::kem::tuned
