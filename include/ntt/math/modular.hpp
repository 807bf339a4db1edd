// Number theory on public numbers: powers, primes and roots of unity. A modulus of 0 stands for 2^64.
#pragma once

#include <cstdint>

#include <utility>

#include "ntt/math/int128.hpp"

NTT_DETAIL_BEGIN

/// Below this, a 64-bit word holds four residues, and so has room for lazy sums.
inline constexpr std::uint64_t lazy_limit = std::uint64_t{1} << 62;
inline constexpr std::uint64_t degree_limit = std::uint64_t{1} << 24;

constexpr bool is_power_of_two(std::uint64_t x) { return x != 0 && (x & (x - 1)) == 0; }

/// Whether words that wrap keep their residue modulo q.
constexpr bool divides_word(std::uint64_t q) { return (q & (q - 1)) == 0; }

constexpr bool leaves_room(std::uint64_t q) { return q - 1 < lazy_limit - 1; }

constexpr Int modulus_value(std::uint64_t q) { return Int{q - 1} + 1; }

/// x modulo q, in [0, q).
NTT_NOINLINE constexpr std::uint64_t residue_of(Int x, std::uint64_t q) {
  if (q == 0) return static_cast<std::uint64_t>(x);
  const Int remainder = x % q;
  return static_cast<std::uint64_t>(remainder < 0 ? remainder + q : remainder);
}

NTT_NOINLINE constexpr std::uint64_t mul_mod(std::uint64_t a, std::uint64_t b, std::uint64_t q) {
  if (q == 0) return a * b;
  if (((a | b) >> 32) == 0) return a * b % q;
  if ((b >> 63) == 0) return static_cast<std::uint64_t>(Int{a} * b % q);
  return static_cast<std::uint64_t>((Int{a} * (b >> 1) % q * 2 + Int{a} * (b & 1)) % q);
}

NTT_NOINLINE constexpr std::uint64_t pow_mod(std::uint64_t base, std::uint64_t exponent, std::uint64_t q) {
  std::uint64_t result = 1;
  for (; exponent != 0; exponent >>= 1, base = mul_mod(base, base, q)) {
    if ((exponent & 1) != 0) result = mul_mod(result, base, q);
  }
  return result;
}

/// 1/x modulo q, by Euclid. They have no common factor.
NTT_NOINLINE constexpr std::uint64_t inverse_mod(std::uint64_t x, std::uint64_t q) {
  std::uint64_t larger_rest = q;
  std::uint64_t rest = x % q;
  std::uint64_t earlier = 0;  // x times these is each rest, but for a sign that alternates
  std::uint64_t multiple = 1;
  bool negative = false;
  for (; rest > 1; negative = !negative) {
    earlier = std::exchange(multiple, earlier + larger_rest / rest * multiple);
    larger_rest = std::exchange(rest, larger_rest % rest);
  }
  return negative ? q - multiple : multiple;
}

/// 1/odd modulo 2^64. Each Newton step doubles the three bits that are right at the start.
NTT_NOINLINE constexpr std::uint64_t inverse_mod_word(std::uint64_t odd) {
  std::uint64_t x = odd;
  for (int step = 0; step < 5; ++step) x *= 2 - odd * x;
  return x;
}

/// Miller-Rabin, with as many prime bases as are known to decide every number of this size.
NTT_NOINLINE constexpr bool is_prime(std::uint64_t n) {
  constexpr std::uint64_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (const std::uint64_t base : bases) {
    if (n % base == 0) return n == base;
  }
  const int twos = std::countr_zero(n - 1);
  const int rounds = n < 1373653 ? 2 : n < 2152302898747 ? 5 : 12;
  for (int round = 0; round < rounds; ++round) {
    std::uint64_t x = pow_mod(bases[round], (n - 1) >> twos, n);
    if (x == 1) continue;
    for (int i = 1; i < twos && x != n - 1; ++i) x = mul_mod(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

/// The least prime p >= from with p = 1 (mod step) and p <= limit, or 0. The step is even.
constexpr std::uint64_t next_prime(std::uint64_t from, std::uint64_t step, std::uint64_t limit) {
  for (std::uint64_t p = (from + step - 2) / step * step + 1; p <= limit; p += step) {
    if (is_prime(p)) return p;
  }
  return 0;
}

/// The greatest prime p < below with p = 1 (mod step), or 0.
NTT_NOINLINE constexpr std::uint64_t previous_prime(std::uint64_t below, std::uint64_t step) {
  for (std::uint64_t k = below < 2 ? 0 : (below - 2) / step; k > 0; --k) {
    if (is_prime(k * step + 1)) return k * step + 1;
  }
  return 0;
}

/// Whether x has exactly this order modulo q. The order has no prime factor but 2 and 3.
NTT_NOINLINE constexpr bool has_order(std::uint64_t x, std::uint64_t order, std::uint64_t q) {
  return pow_mod(x, order, q) == 1 && (order % 2 != 0 || pow_mod(x, order / 2, q) != 1) &&
         (order % 3 != 0 || pow_mod(x, order / 3, q) != 1);
}

/// Some root of unity modulo a prime p. The order divides p - 1, and has no prime factor but 2 and 3.
NTT_NOINLINE constexpr std::uint64_t any_root(std::uint64_t order, std::uint64_t p) {
  for (std::uint64_t base = 1;; ++base) {
    const std::uint64_t root = pow_mod(base, (p - 1) / order, p);
    if (has_order(root, order, p)) return root;
  }
}

/// The smallest residue of this order, a power of two. They are the odd powers of any one, in pairs +-x.
NTT_NOINLINE constexpr std::uint64_t smallest_root(std::uint64_t order, std::uint64_t p) {
  std::uint64_t x = any_root(order, p);
  const std::uint64_t square = mul_mod(x, x, p);
  std::uint64_t best = x;
  for (std::uint64_t i = 0; i < order / 4; ++i, x = mul_mod(x, square, p)) {
    if (x < best) best = x;
    if (p - x < best) best = p - x;
  }
  return best;
}

/// The low `bits` bits of x, in the opposite order.
constexpr std::uint32_t reverse_bits(std::uint32_t x, int bits) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  return bits == 0 ? 0 : swap_bytes(x) >> (32 - bits);
}

NTT_DETAIL_END
