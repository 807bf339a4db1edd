// ML-KEM-768's ring work, as mlkem-native does it. Native holds its kernels for one processor. It reorders a
// sampled matrix, but not a key: its packers read and write its own order.
#pragma once

#include "operands.hpp"
#include "peer_jobs.hpp"

namespace bench::kem::native {

template <class Native>
void reorder(Vector& vector) {
  for (Numbers& entry : vector) Native::reorder(entry.data());
}

/// Transforms a vector in place, for inner products with it.
template <class Native>
class Factor {
 public:
  explicit Factor(Vector& vector) : vector_(vector) {
    for (std::size_t i = 0; i < k; ++i) {
      Native::forward(vector[i].data());
      Native::fill_cache(&cache_[i * n / 2], vector[i].data());
    }
  }

  void dot(Numbers& out, const Vector& row) const {
    Native::dot(out.data(), row[0].data(), vector_[0].data(), cache_);
  }

 private:
  alignas(64) std::int16_t cache_[k * n / 2];
  const Vector& vector_;
};

template <class Native>
struct KeyGeneration : KeyOperands {
  alignas(64) Vector t_hat;

  void run() {
    const Factor<Native> s_hat(s);
    for (std::size_t i = 0; i < k; ++i) {
      reorder<Native>(a_hat[i]);
      s_hat.dot(t_hat[i], a_hat[i]);
      Native::to_montgomery(t_hat[i].data());
      Native::forward(e[i].data());
      Native::add(t_hat[i].data(), t_hat[i].data(), e[i].data());
    }
    for (Numbers& entry : t_hat) Native::reduce(entry.data());
    for (Numbers& entry : s) Native::reduce(entry.data());
  }
  [[nodiscard]] support::Residues result() const {
    std::array keys{t_hat, s};
    for (Vector& key : keys) {
      for (Numbers& entry : key) entry = in_standard_order(entry, Native::reorder);
    }
    return residues_of(q, keys);
  }
};

template <class Native>
struct Encryption : EncryptionOperands {
  alignas(64) Vector u;
  Numbers v;

  Encryption() { reorder<Native>(t_hat); }
  void run() {
    const Factor<Native> y_hat(y);
    for (std::size_t i = 0; i < k; ++i) {
      reorder<Native>(a_hat[i]);
      y_hat.dot(u[i], a_hat[i]);
      Native::inverse(u[i].data());
      Native::add(u[i].data(), u[i].data(), e1[i].data());
      Native::reduce(u[i].data());
    }
    y_hat.dot(v, t_hat);
    Native::inverse(v.data());
    Native::add(v.data(), v.data(), e2.data());
    Native::add(v.data(), v.data(), mu.data());
    Native::reduce(v.data());
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, u, v); }
};

template <class Native>
struct Decryption : DecryptionOperands {
  alignas(64) Numbers w;

  Decryption() { reorder<Native>(s_hat); }
  void run() {
    Factor<Native>(u).dot(w, s_hat);
    Native::inverse(w.data());
    Native::subtract(w.data(), v.data(), w.data());
    Native::reduce(w.data());
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, w); }
};

}  // namespace bench::kem::native
