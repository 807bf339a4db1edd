// Convolution over the integers, from one or two convolutions modulo primes. Not in constant time.
#pragma once

#include "ntt/dynamic/convolution.hpp"

NTT_DETAIL_BEGIN

/// The largest size among the numbers, or 2^64 - 1 if it is larger.
template <class T>
std::uint64_t largest_magnitude(const T* numbers, std::size_t count) {
  T low{};
  T high{};
  for (std::size_t i = 0; i < count; ++i) {
    low = smaller(low, numbers[i]);
    high = larger(high, numbers[i]);
  }
  constexpr std::uint64_t most = ~std::uint64_t{0};
  if constexpr (sizeof(T) > 8) {
    if (high > T{most} || (low != 0 && low < T{0} - T{most})) return most;
  }
  return larger(static_cast<std::uint64_t>(high), 0 - static_cast<std::uint64_t>(+low));
}

/// What no term of the result can pass. It must be below 2^63.
inline std::uint64_t checked_exact_bound(std::uint64_t a, std::uint64_t b, std::size_t terms) {
  const Int bound = saturating_product(saturating_product(a, b), terms);
  if (bound >= power_of_two(63)) {
    fail("an exact convolution could overflow: ", std::uint64_t{terms}, " products of a ",
         static_cast<std::uint64_t>(bit_length(a)), "-bit and a ", static_cast<std::uint64_t>(bit_length(b)),
         "-bit number may reach 2^63");
  }
  return static_cast<std::uint64_t>(bound);
}

/// The prime is the narrowest whose centred residues hold the bound; past those, a small one joins a large
/// one.
template <class Arch>
void convolve_exactly(long long* out, const Input& a, const Input& b, std::uint64_t bound) {
  constexpr auto prime_of = [](int bits) {
    return previous_prime(std::uint64_t{1} << bits, longest_product);
  };
  constexpr std::uint64_t small = prime_of(30);
  constexpr std::uint64_t medium = prime_of(50);
  constexpr std::uint64_t large = prime_of(60);
  const std::size_t total = a.size + b.size - 1;
  const auto modulo = [&](std::uint64_t q, auto* residues) {
    Convolution<Arch>::build_tables(q, a.size, b.size).run(output_of(residues, total), a, b);
  };
  const auto centred = [](std::uint64_t x, std::uint64_t q) { return x > q / 2 ? x - q : x; };

  const std::uint64_t q = bound <= small / 2                         ? small
                          : bound <= medium / 2 || bound > large / 2 ? medium
                                                                     : large;
  modulo(q, out);
  if (bound <= q / 2) {
    for (std::size_t i = 0; i < total; ++i)
      out[i] = static_cast<long long>(centred(static_cast<std::uint64_t>(out[i]), q));
    return;
  }
  // Garner's second digit is centred, and the sum is right modulo 2^64.
  const Memory<std::uint32_t> second = make_memory<std::uint32_t>(total);
  modulo(small, second.get());
  constexpr std::uint64_t inverse = inverse_mod(medium, small);
  for (std::size_t i = 0; i < total; ++i) {
    const auto first = static_cast<std::uint64_t>(out[i]);
    const std::uint64_t digit = (second[i] + small - first % small) * inverse % small;
    const std::uint64_t sum = first + centred(digit, small) * medium;
    out[i] = static_cast<long long>(sum);
  }
}

NTT_DETAIL_END
