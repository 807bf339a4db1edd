// TFHE's external product, modulo 2^32 and x^n + 1. That ring has no transform, but its operands can still be
// transformed once and used often.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ntt/dynamic.hpp>
#include <vector>

namespace tfhe {

inline constexpr std::size_t n = 1024, levels = 3;
inline constexpr unsigned digit_bits = 7;
inline constexpr std::int32_t max_digit = 1 << (digit_bits - 1);

using Poly = std::array<std::uint32_t, n>;
using Digits = std::array<std::int32_t, n>;
/// (a, b), which decrypts to b - a s.
using Glwe = std::array<Poly, 2>;
/// Row `levels * part + level` encrypts zero, with the message times 2^weight_bits(level) added to that part.
using Ggsw = std::array<Glwe, 2 * levels>;

constexpr unsigned weight_bits(std::size_t level) {
  return 32 - digit_bits * static_cast<unsigned>(level + 1);
}

/// One digit in [-max_digit, max_digit) of each coefficient, rounded to its top bits.
inline Digits digits_of(const Poly& a, std::size_t level) {
  std::uint32_t offset = 1U << (weight_bits(levels - 1) - 1);
  for (std::size_t j = 0; j < levels; ++j) offset += std::uint32_t{max_digit} << weight_bits(j);
  Digits digits;
  for (std::size_t i = 0; i < n; ++i)
    digits[i] =
        static_cast<std::int32_t>((a[i] + offset) >> weight_bits(level) & (2 * max_digit - 1)) - max_digit;
  return digits;
}

class TransformedKey {
 public:
  explicit TransformedKey(const Ggsw& key) {
    for (const Glwe& row : key) {
      for (std::size_t part = 0; part < 2; ++part) columns_[part].push_back(ring_.spectrum(row[part]));
    }
  }

  /// Encrypts the product of the key's message and x's. `out` may be x.
  void external_product(Glwe& out, const Glwe& x) const {
    std::vector<ntt::DynamicSpectrum> digits;
    digits.reserve(2 * levels);
    for (const Poly& part : x) {
      for (std::size_t level = 0; level < levels; ++level)
        digits.push_back(ring_.spectrum(digits_of(part, level), max_digit));
    }
    for (std::size_t part = 0; part < 2; ++part) ring_.dot(out[part], columns_[part], digits);
  }

 private:
  ntt::DynamicRing ring_{std::uint64_t{1} << 32, n, {.wiped = false}};  // it sees only ciphertexts
  std::array<std::vector<ntt::DynamicSpectrum>, 2> columns_;
};

}  // namespace tfhe
