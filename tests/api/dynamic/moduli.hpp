// Moduli at the top and the bottom of each class of run-time kernels.
#pragma once

#include <ntt/dynamic.hpp>
#include <vector>

namespace reference {

inline constexpr std::uint64_t goldilocks = 18446744069414584321U;

/// Primes with complete transforms, and with incomplete ones.
inline std::vector<std::uint64_t> friendly_moduli() {
  std::vector<std::uint64_t> moduli{12289, 2013265921, goldilocks, 3329, 7681};
  for (const unsigned bits : {30U, 31U, 32U, 50U, 51U, 60U, 61U, 62U, 63U, 64U})
    moduli.push_back(ntt::find_primes(bits, 1024, 1)[0]);
  for (const unsigned bits : {31U, 50U, 60U, 64U}) {
    for (const std::uint64_t q : ntt::find_primes(bits, 128, 8)) {
      if (q % 1024 != 1) moduli.push_back(q);
      if (q % 1024 != 1) break;
    }
  }
  return moduli;
}

/// 0 is 2^64.
inline std::vector<std::uint64_t> other_moduli() {
  std::vector<std::uint64_t> moduli{2, 3, 6, 1000000007, 0, ~std::uint64_t{0}, ~std::uint64_t{0} - 1};
  for (const int bits : {30, 31, 32, 50, 60, 62, 63}) {
    const std::uint64_t power = std::uint64_t{1} << bits;
    moduli.insert(moduli.end(), {power - 2, power - 1, power, power + 1});
  }
  return moduli;
}

}  // namespace reference
