// What a CKKS server does, in RNS form: a polynomial is kept as its values modulo each prime, and each prime
// has a ring of its own. The last prime serves only to switch keys.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ntt/dynamic.hpp>
#include <span>
#include <utility>
#include <vector>

namespace ckks {

inline constexpr std::size_t n = 8192, prime_count = 5, special = prime_count - 1;
inline constexpr unsigned prime_bits = 50;
inline constexpr int rotation = 5;  ///< x -> x^5 moves each slot one place down

using Row = std::vector<std::uint64_t>;

/// A row of n residues for each prime.
struct Poly : std::array<Row, prime_count> {
  Poly() { fill(Row(n)); }
};

/// It decrypts to parts[0] + parts[1] s, modulo the first `primes` primes.
struct Ciphertext {
  std::array<Poly, 2> parts;
  std::size_t primes = special;
};

/// Switches from some t to s. Entry j encrypts, modulo all the primes, t times the special prime modulo prime
/// j, and zero modulo the others.
using Key = std::array<Ciphertext, special>;

/// It keeps its scratch, so one thread at a time may use it. An output must not be an operand.
class Evaluator {
 public:
  /// Its rings need not be `wiped` if they see only ciphertexts and public keys.
  explicit Evaluator(bool wiped = true) {
    for (const std::uint64_t q : ntt::find_primes(prime_bits, n, prime_count))
      rings_.emplace_back(q, n, ntt::DynamicRing::Options{.wiped = wiped});
  }

  [[nodiscard]] const ntt::DynamicRing& ring(std::size_t i) const { return rings_[i]; }

  /// With relinearisation: `key` switches from s^2. x and y have the same primes.
  void multiply(Ciphertext& out, const Ciphertext& x, const Ciphertext& y, const Key& key) {
    out.primes = x.primes;
    for (std::size_t i = 0; i < x.primes; ++i) {
      const auto x0 = ntt::reduced(x.parts[0][i]), x1 = ntt::reduced(x.parts[1][i]);
      const auto y0 = ntt::reduced(y.parts[0][i]), y1 = ntt::reduced(y.parts[1][i]);
      ring(i).multiply_values(out.parts[0][i], x0, y0);
      ring(i).dot_values(out.parts[1][i], std::array{x0, x1}, std::array{y1, y0});
      ring(i).multiply_values(foreign_[i], x1, y1);
    }
    switch_key(key, x.primes);
    for (std::size_t h = 0; h < 2; ++h) add(out.parts[h], switched_[h], x.primes);
  }

  /// Divides by the last of x's primes, and drops it. x has at least two.
  void rescale(Ciphertext& x) {
    --x.primes;
    for (Poly& part : x.parts) divide(part, x.primes, x.primes);
  }

  /// `key` switches from s(x^5).
  void rotate(Ciphertext& out, const Ciphertext& x, const Key& key) {
    out.primes = x.primes;
    for (std::size_t i = 0; i < x.primes; ++i) {
      ring(i).automorphism_values(out.parts[0][i], ntt::reduced(x.parts[0][i]), rotation);
      ring(i).automorphism_values(foreign_[i], ntt::reduced(x.parts[1][i]), rotation);
    }
    switch_key(key, x.primes);
    add(out.parts[0], switched_[0], x.primes);
    std::swap(out.parts[1], switched_[1]);
  }

 private:
  using Reduced = decltype(ntt::reduced(std::declval<const Row&>()));

  void add(Poly& sum, const Poly& a, std::size_t primes) const {
    for (std::size_t i = 0; i < primes; ++i) ring(i).add(sum[i], ntt::reduced(sum[i]), ntt::reduced(a[i]));
  }

  /// Divides the first `primes` rows by prime `last`, to the nearest integer.
  void divide(Poly& a, std::size_t primes, std::size_t last) {
    ring(last).inverse(ntt::centered(remainder_), ntt::reduced(a[last]));
    for (std::size_t i = 0; i < primes; ++i) {
      const auto reciprocal = ntt::Modulus(ring(i).modulus()).inverse(ring(last).modulus());
      ring(i).forward(lifted_[0], remainder_);
      ring(i).subtract(a[i], ntt::reduced(a[i]), ntt::reduced(lifted_[0]));
      ring(i).scale(a[i], ntt::reduced(a[i]), reciprocal.value());
    }
  }

  /// Makes switched_ an encryption of foreign_ times the key's t. The digits are its residues.
  void switch_key(const Key& key, std::size_t primes) {
    for (std::size_t j = 0; j < primes; ++j) ring(j).inverse(digits_[j], ntt::reduced(foreign_[j]));
    for (std::size_t row = 0; row <= primes; ++row) {
      const std::size_t i = row < primes ? row : special;
      std::vector<Reduced> digits;
      for (std::size_t j = 0; j < primes; ++j) {
        if (j != i) ring(i).forward(lifted_[j], digits_[j]);
        digits.push_back(ntt::reduced(std::as_const(j == i ? foreign_ : lifted_)[j]));
      }
      for (std::size_t h = 0; h < 2; ++h) {
        std::vector<Reduced> entries;
        entries.reserve(primes);
        for (std::size_t j = 0; j < primes; ++j) entries.push_back(ntt::reduced(key[j].parts[h][i]));
        ring(i).dot_values(switched_[h][i], digits, entries);
      }
    }
    for (Poly& part : switched_) divide(part, primes, special);
  }

  std::vector<ntt::DynamicRing> rings_;
  Poly foreign_, digits_, lifted_;
  std::array<Poly, 2> switched_;
  std::vector<std::int64_t> remainder_ = std::vector<std::int64_t>(n);
};

}  // namespace ckks
