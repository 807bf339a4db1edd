// Moving coefficients and values about, for shifts and automorphisms. Every address depends on public numbers
// alone.
#pragma once

#include "ntt/error.hpp"
#include "ntt/math/modular.hpp"

NTT_DETAIL_BEGIN

/// Any public integer, as a power of x.
template <class T>
NTT_NOINLINE std::size_t public_exponent(T k, std::size_t period) {
  if constexpr (sizeof(T) > 8) k %= static_cast<T>(period);
  return static_cast<std::size_t>(residue_of(static_cast<Int>(k), period));
}

/// 1/k modulo the period. It is an error if there is none.
NTT_NOINLINE inline std::size_t public_reciprocal(std::size_t k, std::size_t period) {
  std::size_t common = period;
  for (std::size_t rest = k; rest != 0;) common = std::exchange(rest, common % rest);
  if (common != 1) {
    fail("an automorphism needs a power coprime to ", std::uint64_t{period},
         ", but this one shares the factor ", std::uint64_t{common});
  }
  return static_cast<std::size_t>(inverse_mod(k, period));
}

/// a x^power, for a power within the period, by calls of copy(to, from, count, negated) on its coefficients.
template <class Copy>
void shift_coefficients(std::size_t n, bool is_cyclic, std::size_t power, const Copy& copy) {
  const bool negated = power >= n;
  const std::size_t wrapping = negated ? power - n : power;
  copy(wrapping, std::size_t{0}, n - wrapping, negated);
  copy(std::size_t{0}, n - wrapping, wrapping, !is_cyclic && !negated);
}

/// target[j] is source[j step], with that index taken modulo the period.
template <class T>
void gather_by_steps(T* target, const T* source, std::size_t n, std::size_t step, std::size_t period) {
  if (is_power_of_two(period)) {
    for (std::size_t j = 0, i = 0; j < n; ++j, i += step) target[j] = source[i & (period - 1)];
    return;
  }
  for (std::size_t j = 0, i = 0; j < n; ++j) {
    target[j] = source[i];
    i = i + step < period ? i + step : i + step - period;
  }
}

/// The values of a(x^k), from those of a, in a complete standard transform. The target is not the source.
///
/// Value i belongs to the exponent bitrev(i), or twice that and 1. Neighbours differ in its top bits, and
/// still do after a product by k. So each run of values comes from one run, in one of a few orders.
template <class T>
void permute_values(T* target, const T* source, std::size_t n, bool is_cyclic, std::size_t k) {
  constexpr std::uint32_t longest_run = 16;
  const auto size = static_cast<std::uint32_t>(n);
  const auto power = static_cast<std::uint32_t>(k);
  const std::uint32_t run = smaller(longest_run, size);
  const int bits = std::countr_zero(size);
  const int run_bits = std::countr_zero(run);
  std::uint8_t orders[longest_run][longest_run];
  for (std::uint32_t first = 0; first < run; ++first) {
    for (std::uint32_t i = 0; i < run; ++i)
      orders[first][i] = static_cast<std::uint8_t>(
          reverse_bits(reverse_bits(first, run_bits) + reverse_bits(i, run_bits) * power, run_bits));
  }
  for (std::uint32_t start = 0; start < size; start += run) {
    const std::uint32_t first =
        reverse_bits(reverse_bits(start, bits) * power + (is_cyclic ? 0 : power >> 1), bits);
    const T* const from = source + (first & ~(run - 1));
    const std::uint8_t* const order = orders[first & (run - 1)];
    for (std::uint32_t i = 0; i < run; ++i) target[start + i] = from[order[i]];
  }
}

NTT_DETAIL_END
