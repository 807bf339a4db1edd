// Convolution over the integers, from one or two convolutions modulo primes. Not in constant time.
#pragma once

#include "ntt/dynamic/convolution.hpp"

NTT_DETAIL_BEGIN

/// No term of the result passes the bound, which is below 2^63. The prime is the narrowest whose centred
/// residues hold it; past those, a narrow one joins a medium one.
inline void convolve_exactly(ClassList classes, long long* out, const Input& a, const Input& b,
                             std::uint64_t bound) {
  // With blocks of 8, these have roots for every length.
  constexpr std::uint64_t narrow = previous_prime(std::uint64_t{1} << 30, 1 << 22);
  constexpr std::uint64_t medium = previous_prime(std::uint64_t{1} << 50, 1 << 25);
  constexpr std::uint64_t wide = previous_prime(std::uint64_t{1} << 60, 1 << 25);
  const std::size_t total = a.size + b.size - 1;
  const std::uint64_t q = bound <= narrow / 2                       ? narrow
                          : bound <= medium / 2 || bound > wide / 2 ? medium
                                                                    : wide;
  convolve_terms(classes, {out, total, sizeof *out, bound <= q / 2}, a, b, q, 0);
  if (bound <= q / 2) return;

  // Garner's second digit is centred, and the sum is right modulo 2^64.
  std::vector<std::uint32_t> second(total);
  convolve_terms(classes, {second.data(), total, sizeof second[0], false}, a, b, narrow, 0);
  constexpr std::uint64_t inverse = inverse_mod(medium, narrow);
  for (std::size_t i = 0; i < total; ++i) {
    const auto first = static_cast<std::uint64_t>(out[i]);
    const std::uint64_t digit = (second[i] + narrow - first % narrow) * inverse % narrow;
    const std::uint64_t sum = first + (digit > narrow / 2 ? digit - narrow : digit) * medium;
    out[i] = static_cast<long long>(sum);
  }
}

NTT_DETAIL_END
