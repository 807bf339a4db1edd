// What the samplers and unpackers leave for each job: plain arrays of seeded numbers. A name that ends in
// _hat holds the standard transform. The alignment is for the peers.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "support/inputs.hpp"

namespace bench {

/// A number in [low, high], or nested arrays of them.
template <class T>
T draw(support::Random& random, std::int64_t low, std::int64_t high) {
  if constexpr (std::integral<T>) {
    const std::uint64_t offset = random.below(static_cast<std::uint64_t>(high - low + 1));
    return static_cast<T>(low + static_cast<std::int64_t>(offset));
  } else {
    T entries;
    for (auto& entry : entries) entry = draw<typename T::value_type>(random, low, high);
    return entries;
  }
}

/// ML-KEM-768, by the names of FIPS 203.
namespace kem {

inline constexpr std::size_t n = 256, k = 3;
inline constexpr std::int16_t q = 3329, eta = 2;
using Numbers = std::array<std::int16_t, n>;
using Vector = std::array<Numbers, k>;
using Matrix = std::array<Vector, k>;

struct KeyOperands {
  support::Random random{1};
  alignas(64) Matrix a_hat = draw<Matrix>(random, 0, q - 1);
  Vector s = draw<Vector>(random, -eta, eta), e = draw<Vector>(random, -eta, eta);
};

/// The matrix is sampled transposed, which costs nothing.
struct EncryptionOperands {
  support::Random random{2};
  alignas(64) Matrix a_hat = draw<Matrix>(random, 0, q - 1);
  Vector t_hat = draw<Vector>(random, 0, q - 1);
  Vector y = draw<Vector>(random, -eta, eta), e1 = draw<Vector>(random, -eta, eta);
  Numbers e2 = draw<Numbers>(random, -eta, eta), mu = draw<Numbers>(random, 0, (q + 1) / 2);
};

struct DecryptionOperands {
  support::Random random{3};
  alignas(64) Vector s_hat = draw<Vector>(random, 0, q - 1);
  Vector u = draw<Vector>(random, 0, q - 1);
  Numbers v = draw<Numbers>(random, 0, q - 1);
};

}  // namespace kem

/// ML-DSA-65, by the names of FIPS 204.
namespace dsa {

inline constexpr std::size_t n = 256, k = 6, l = 5;
inline constexpr std::int32_t q = 8380417, d = 13, eta = 4, tau = 49, beta = tau * eta, omega = 55;
inline constexpr std::int32_t gamma1 = 1 << 19, gamma2 = (q - 1) / 32;
using Numbers = std::array<std::int32_t, n>;
using Row = std::array<Numbers, l>;
using Column = std::array<Numbers, k>;
using Matrix = std::array<Row, k>;

/// Tau coefficients are 1 or -1.
inline Numbers draw_challenge(support::Random& random) {
  Numbers c{};
  for (std::size_t i = 0; i < tau; ++i) c[i * (n / tau)] = 2 * draw<std::int32_t>(random, 0, 1) - 1;
  return c;
}

struct KeyOperands {
  support::Random random{1};
  alignas(64) Matrix a_hat = draw<Matrix>(random, 0, q - 1);
  Row s1 = draw<Row>(random, -eta, eta);
  Column s2 = draw<Column>(random, -eta, eta);
};

/// With this seed the round is accepted. The peer's hints are the standard's only in such a round.
struct RoundOperands : KeyOperands {
  support::Random round{6};
  alignas(64) Column t0 = draw<Column>(round, 1 - (1 << (d - 1)), 1 << (d - 1));
  Row y = draw<Row>(round, 1 - gamma1, gamma1);
  Numbers c = draw_challenge(round);
};

struct VerificationOperands {
  support::Random random{2};
  alignas(64) Matrix a_hat = draw<Matrix>(random, 0, q - 1);
  Column t1 = draw<Column>(random, 0, (q - 1) >> d), hint = draw<Column>(random, 0, 1);
  Row z = draw<Row>(random, 1 - (gamma1 - beta), gamma1 - beta - 1);
  Numbers c = draw_challenge(random);
};

/// For the rows that time one step.
struct StepOperands {
  support::Random random{3};
  alignas(64) Row a = draw<Row>(random, 0, q - 1);
  Row b = draw<Row>(random, 0, q - 1);
  Numbers c = draw_challenge(random), s = draw<Numbers>(random, -eta, eta);
};

}  // namespace dsa

/// A key switch, as in homomorphic encryption, in a ring that is no scheme's: each half of a ciphertext gains
/// the digits of a polynomial times one row of the key.
namespace key_switch {

inline constexpr std::size_t n = 2048, digit_count = 4;
inline constexpr std::uint32_t q = 1073479681;
using Numbers = std::array<std::uint32_t, n>;
using Row = std::array<Numbers, digit_count>;
using Key = std::array<Row, 2>;
using Ciphertext = std::array<Numbers, 2>;

struct Operands {
  support::Random random{1};
  alignas(64) Key key = draw<Key>(random, 0, q - 1);
  Row digits = draw<Row>(random, 0, 255);
  Ciphertext ciphertext = draw<Ciphertext>(random, 0, q - 1);
};

}  // namespace key_switch
}  // namespace bench
