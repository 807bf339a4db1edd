// Convolution over the integers, from one or two convolutions modulo primes. Not in constant time.
#pragma once

#include "ntt/dynamic/convolution.hpp"

NTT_DETAIL_BEGIN

// With blocks of 8, these have roots for every length.
inline constexpr std::uint64_t narrow_prime = previous_prime(std::uint64_t{1} << 30, 1 << 22);
inline constexpr std::uint64_t other_narrow_prime = previous_prime(narrow_prime, 1 << 22);
inline constexpr std::uint64_t medium_prime = previous_prime(std::uint64_t{1} << 50, 1 << 25);
inline constexpr std::uint64_t wide_prime = previous_prime(std::uint64_t{1} << 60, 1 << 25);

/// Modulo `First` and the narrow prime. Garner's second digit is centred, and the sum is right modulo 2^64.
template <std::uint64_t First>
void convolve_by_two_primes(ClassList classes, long long* out, const Input& a, const Input& b) {
  const std::size_t total = a.size + b.size - 1;
  const Borrowed memory(shared_pool(), total * sizeof(std::uint32_t));
  auto* const second = reinterpret_cast<std::uint32_t*>(memory.data());
  convolve_terms(classes, {out, total, sizeof *out, false}, a, b, First, 0);
  convolve_terms(classes, {second, total, sizeof second[0], false}, a, b, narrow_prime, 0);
  constexpr std::uint64_t inverse = inverse_mod(First, narrow_prime);
  for (std::size_t i = 0; i < total; ++i) {
    const auto first = static_cast<std::uint64_t>(out[i]);
    const std::uint64_t residue = First < narrow_prime ? first : first % narrow_prime;
    const std::uint64_t digit = (second[i] + narrow_prime - residue) * inverse % narrow_prime;
    const std::uint64_t sum = first + (digit > narrow_prime / 2 ? digit - narrow_prime : digit) * First;
    out[i] = static_cast<long long>(sum);
  }
}

/// No term of the result passes the bound, which is below 2^63. On vectors, two transforms in narrower words
/// take less time than one in wide ones.
NTT_NOINLINE inline void convolve_exactly(ClassList classes, long long* out, const Input& a, const Input& b,
                                          std::uint64_t bound) {
  const std::size_t total = a.size + b.size - 1;
  const auto by_one_prime = [&](std::uint64_t q) {
    convolve_terms(classes, {out, total, sizeof *out, true}, a, b, q, 0);
  };
  const auto on_vectors = [](const ModulusClass& kind) { return kind.model.vec.width > 1; };
  if (bound <= narrow_prime / 2) return by_one_prime(narrow_prime);
  if (bound <= medium_prime / 2) return by_one_prime(medium_prime);
  if (bound <= wide_prime / 2 && first_class(classes, medium_prime, total, on_vectors) == nullptr)
    return by_one_prime(wide_prime);
  if (bound <= narrow_prime / 2 * other_narrow_prime)
    return convolve_by_two_primes<other_narrow_prime>(classes, out, a, b);
  convolve_by_two_primes<medium_prime>(classes, out, a, b);
}

NTT_DETAIL_END
