// Arithmetic for the checks, modulo any q below 2^64.
#pragma once

#include <cstdint>
#include <ranges>
#include <stdexcept>

#include "support/residues.hpp"

namespace bench::wide {

__extension__ using Uint128 = unsigned __int128;

struct Modulus {
  std::uint64_t q;

  [[nodiscard]] std::uint64_t multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c = 0) const {
    return static_cast<std::uint64_t>((Uint128{a} * b + c) % q);
  }
  [[nodiscard]] std::uint64_t power(std::uint64_t base, std::uint64_t exponent) const {
    std::uint64_t result = 1;
    for (; exponent != 0; exponent /= 2, base = multiply_add(base, base)) {
      if (exponent % 2 != 0) result = multiply_add(result, base);
    }
    return result;
  }
  /// A polynomial's value at x, by Horner's rule.
  [[nodiscard]] std::uint64_t value(const auto& coefficients, std::uint64_t x) const {
    std::uint64_t sum = 0;
    for (std::size_t i = std::ranges::size(coefficients); i-- > 0;)
      sum = multiply_add(sum, x, coefficients[i]);
    return sum;
  }
  [[nodiscard]] support::Residues draw(std::size_t n, std::uint64_t seed) const {
    support::Random random(seed);
    support::Residues residues(n);
    for (std::uint64_t& x : residues) x = random.below(q);
    return residues;
  }
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

}  // namespace bench::wide
