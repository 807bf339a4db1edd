// ML-KEM-768's ring work, written the obvious way.
#pragma once

#include <ntt/ntt.hpp>

#include "job.hpp"
#include "operands.hpp"

namespace bench::kem::obvious {

template <class R>
using Spectra = std::array<ntt::Spectrum<R>, k>;

template <class R>
Spectra<R> from_values(const Vector& values) {
  Spectra<R> spectra;
  for (std::size_t i = 0; i < k; ++i) spectra[i] = ntt::Spectrum<R>::from_values(values[i]);
  return spectra;
}

template <class R>
std::array<Spectra<R>, k> from_values(const Matrix& values) {
  return {from_values<R>(values[0]), from_values<R>(values[1]), from_values<R>(values[2])};
}

template <class R>
Spectra<R> forward(const Vector& coefficients) {
  Spectra<R> spectra;
  for (std::size_t i = 0; i < k; ++i) spectra[i] = ntt::forward(ntt::Poly<R>::from(coefficients[i]));
  return spectra;
}

template <class R>
struct KeyGeneration : KeyOperands {
  std::array<std::array<typename R::Coefficient, n>, k> public_key, secret_key;

  void run() {
    const Spectra<R> s_hat = forward<R>(s), e_hat = forward<R>(e);
    const Spectra<R> as_hat = ntt::matvec(from_values<R>(a_hat), s_hat);
    for (std::size_t i = 0; i < k; ++i) {
      public_key[i] = (as_hat[i] + e_hat[i]).values();
      secret_key[i] = s_hat[i].values();
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, public_key, secret_key); }
};

template <class R>
struct Encryption : EncryptionOperands {
  std::array<ntt::Poly<R>, k> u;
  ntt::Poly<R> v;

  void run() {
    const Spectra<R> y_hat = forward<R>(y);
    const Spectra<R> ay_hat = ntt::matvec(from_values<R>(a_hat), y_hat);
    for (std::size_t i = 0; i < k; ++i) u[i] = ntt::inverse(ay_hat[i]) + ntt::Poly<R>::from(e1[i]);
    v = ntt::inverse(ntt::dot(from_values<R>(t_hat), y_hat)) + ntt::Poly<R>::from(e2) +
        ntt::Poly<R>::from(mu);
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, u, v); }
};

template <class R>
struct Decryption : DecryptionOperands {
  ntt::Poly<R> w;

  void run() { w = ntt::Poly<R>::from(v) - ntt::inverse(ntt::dot(from_values<R>(s_hat), forward<R>(u))); }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w); }
};

}  // namespace bench::kem::obvious
