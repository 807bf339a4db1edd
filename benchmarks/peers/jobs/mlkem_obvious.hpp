// ML-KEM-768's ring work, written the obvious way.
#pragma once

#include <ntt/ntt.hpp>

#include "job.hpp"
#include "operands.hpp"

namespace bench::kem::obvious {

using R = ntt::Ring<q, n>;
using Poly = ntt::Poly<R>;
using Spectrum = ntt::Spectrum<R>;
using Spectra = std::array<Spectrum, k>;

inline Spectra from_values(const Vector& values) {
  Spectra spectra;
  for (std::size_t i = 0; i < k; ++i) spectra[i] = Spectrum::from_values(values[i]);
  return spectra;
}

inline std::array<Spectra, k> from_values(const Matrix& values) {
  return {from_values(values[0]), from_values(values[1]), from_values(values[2])};
}

inline Spectra forward(const Vector& coefficients) {
  Spectra spectra;
  for (std::size_t i = 0; i < k; ++i) spectra[i] = ntt::forward(Poly::from(coefficients[i]));
  return spectra;
}

struct KeyGeneration : KeyOperands {
  std::array<std::array<R::Coefficient, n>, k> public_key, secret_key;

  void run() {
    const Spectra s_hat = forward(s), e_hat = forward(e);
    const Spectra as_hat = ntt::matvec(from_values(a_hat), s_hat);
    for (std::size_t i = 0; i < k; ++i) {
      public_key[i] = (as_hat[i] + e_hat[i]).values();
      secret_key[i] = s_hat[i].values();
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, public_key, secret_key); }
};

struct Encryption : EncryptionOperands {
  std::array<Poly, k> u;
  Poly v;

  void run() {
    const Spectra y_hat = forward(y);
    const Spectra ay_hat = ntt::matvec(from_values(a_hat), y_hat);
    for (std::size_t i = 0; i < k; ++i) u[i] = ntt::inverse(ay_hat[i]) + Poly::from(e1[i]);
    v = ntt::inverse(ntt::dot(from_values(t_hat), y_hat)) + Poly::from(e2) + Poly::from(mu);
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, u, v); }
};

struct Decryption : DecryptionOperands {
  Poly w;

  void run() { w = Poly::from(v) - ntt::inverse(ntt::dot(from_values(s_hat), forward(u))); }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w); }
};

}  // namespace bench::kem::obvious
