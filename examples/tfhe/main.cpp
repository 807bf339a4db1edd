// Multiplies an encrypted polynomial by an encrypted x^3, and decrypts. Encryption and decryption are by
// schoolbook, so they check the library. The randomness is a toy's: this is not cryptography.
#include <iostream>
#include <random>

#include "../common/verdict.hpp"
#include "external_product.hpp"

namespace {

using namespace tfhe;

/// Coefficients of `bits` bits.
Poly sample(unsigned bits) {
  static std::mt19937 random(1);
  Poly a;
  for (std::uint32_t& coefficient : a) coefficient = static_cast<std::uint32_t>(random()) >> (32 - bits);
  return a;
}

Poly schoolbook(const Poly& a, const Poly& b) {
  Poly product{};
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) product[(i + j) % n] += i + j < n ? a[i] * b[j] : 0 - a[i] * b[j];
  }
  return product;
}

Glwe encrypt_zero(const Poly& s) {
  const Poly a = sample(32), noise = sample(7);
  Poly b = schoolbook(a, s);
  for (std::size_t i = 0; i < n; ++i) b[i] += noise[i] - 64;
  return {a, b};
}

}  // namespace

int main() {
  constexpr unsigned message_bits = 4, shift = 32 - message_bits;
  constexpr std::size_t power = 3;
  const Poly s = sample(1), message = sample(message_bits);

  Glwe x = encrypt_zero(s);
  for (std::size_t i = 0; i < n; ++i) x[1][i] += message[i] << shift;
  Ggsw key;
  for (std::size_t row = 0; row < key.size(); ++row) {
    key[row] = encrypt_zero(s);
    key[row][row / levels][power] += 1U << weight_bits(row % levels);
  }

  TransformedKey(key).external_product(x, x);

  Poly monomial{};
  monomial[power] = 1;
  const Poly expected = schoolbook(message, monomial), mask = schoolbook(x[0], s);
  std::size_t right = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const std::uint32_t decrypted = (x[1][i] - mask[i] + (1U << (shift - 1))) >> shift;
    right += decrypted == expected[i] % (1U << message_bits) ? 1U : 0U;
  }
  std::cout << right << " of " << n << " coefficients decrypt to those of x^3 times the message\n";
  return examples::verdict("tfhe", right == n);
}
