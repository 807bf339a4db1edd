// Lifting a product to the integers: how large its coefficients get, and which primes pin them down.
#pragma once

#include "ntt/plan/specs.hpp"
#include "ntt/plan/tuning.hpp"
#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN

/// No coefficient of the integer result is larger than terms * left * right, which may pass 2^128.
struct IntegerBound {
  std::uint64_t terms;
  std::uint64_t left;
  std::uint64_t right;

  [[nodiscard]] constexpr Int size() const {
    return saturating_product(saturating_product(left, right), terms);
  }
};

/// Whether a number in x must equal an integer of at most this size that has its residue.
constexpr bool is_only_candidate(const ArithmeticModel& model, const Range& x, Int size) {
  return model.exact() && x.magnitude() + size < model.q;
}

constexpr IntegerBound integer_bound(std::uint64_t q, int n, const ProductSpec& product) {
  return {static_cast<std::uint64_t>(n) * static_cast<std::uint64_t>(product.columns),
          product.left.bound != 0 ? product.left.bound : q - 1,
          product.right.bound != 0 ? product.right.bound : q - 1};
}

/// The result is rebuilt from digits in [0, p) and a centred top digit. So after these `count` primes, the
/// top one must be above twice the bound over their product. Never less than that, and at most 2^63.
constexpr std::uint64_t top_prime_needed(const IntegerBound& bound, const std::uint64_t* primes, int count) {
  // Of two full words, the second gives its last bits to the terms, so that their product fits.
  const int spare = bit_length(bound.left) + bit_length(bound.right) > 125 ? 8 : 0;
  Int size = bound.left * shift_up(bound.right, spare);
  Int terms = Int{bound.terms} << spare;
  for (int i = 0; i <= count; ++i) {
    if (bit_length(size) + bit_length(terms) < 126) {
      size = size * terms;
      terms = 1;
    }
    if (i < count) size = divide_up(size, primes[i]);
  }
  return terms > 1 || size >= lazy_limit ? 2 * lazy_limit : 2 * static_cast<std::uint64_t>(size) + 1;
}

/// How many of these primes the bound needs; more than there are, if they do not suffice.
constexpr int primes_needed(const IntegerBound& bound, const PrimeList& primes) {
  int count = 1;
  while (count <= primes.count && primes.prime[count - 1] < top_prime_needed(bound, primes.prime, count - 1))
    ++count;
  return count;
}

/// Whether residues modulo these primes determine every integer within the bound, by Garner's digits.
constexpr bool pin_down(const PrimeList& primes, const IntegerBound& bound) {
  for (int i = 1; i < primes.count; ++i) {
    if (primes.prime[i - 1] >= primes.prime[i]) return false;
  }
  return primes_needed(bound, primes) <= primes.count;
}

/// The largest size that they determine, or `too_large`.
constexpr Int reach_of(const PrimeList& primes) {
  Int reach = (primes.last() - 1) / 2;
  for (int i = 0; i + 1 < primes.count; ++i) reach = saturating_product(reach, primes.prime[i]);
  return reach;
}

/// 256 lg x, and back, by straight lines between the powers of two.
constexpr int rough_log(std::uint64_t x) {
  const int whole = bit_length(x) - 1;
  return 256 * (whole - 1) + static_cast<int>((Int{x} << 8) >> whole);
}
constexpr std::uint64_t rough_exp(int log) {
  return log >= 256 * 63 ? 2 * lazy_limit
                         : static_cast<std::uint64_t>((Int{256 + log % 256} << (log / 256)) >> 8);
}

/// About how large each of `count` equal primes has to be. Small primes leave the most room to be lazy.
constexpr std::uint64_t even_share(const IntegerBound& bound, int count) {
  return rough_exp((rough_log(bound.terms) + rough_log(bound.left) + rough_log(bound.right) + 256 +
                    tuning::logarithm_shortfall) /
                   count);
}

/// Whether the word has room for a sum of two residues. A modulus that leaves none takes the one word that
/// holds it.
constexpr bool holds_ring(WordType word, std::uint64_t q) {
  return leaves_room(q) ? Int{2} * q - 1 <= word.range().hi : word == word_type<std::uint64_t>;
}

/// Whether a vector has to read the ring's coefficients, and put them together, in its `FullLanes`.
constexpr bool needs_full_lanes(const VecModel& vec, std::uint64_t q) {
  return vec.word == word_52 && !holds_ring(vec.word, q);
}

/// A quarter of the word, so that sums and differences of residues fit it lazily.
constexpr std::uint64_t largest_prime_for(WordType word) {
  return std::uint64_t{1} << (word.is_float ? 50 : word.bits - 2);
}

/// `count` primes from `start` up with roots of this order, the last as large as the bound needs; or none.
constexpr PrimeList choose_primes(const IntegerBound& bound, int count, std::uint64_t start,
                                  std::uint64_t order, WordType word) {
  PrimeList primes;
  for (; primes.count < count; ++primes.count) {
    if (primes.count == count - 1) start = larger(start, top_prime_needed(bound, primes.prime, primes.count));
    const std::uint64_t p = next_prime(larger<std::uint64_t>(start, 3), order % 2 == 0 ? order : 2 * order,
                                       largest_prime_for(word));
    if (p == 0) return {};
    primes.prime[primes.count] = p;
    start = p + 1;
  }
  return primes;
}

/// These as helper primes. It is empty unless they are 1 to `max_primes` different odd primes that fit a
/// word.
template <class Numbers>
constexpr PrimeList list_of_primes(const Numbers& numbers) {
  PrimeList list;
  for (const std::uint64_t p : numbers) {
    if (list.count == max_primes || p < 3 || p >= lazy_limit || !is_prime(p)) return {};
    int place = list.count++;
    for (; place > 0 && list.prime[place - 1] >= p; --place) {
      if (list.prime[place - 1] == p) return {};
      list.prime[place] = list.prime[place - 1];
    }
    list.prime[place] = p;
  }
  return list;
}

constexpr Moduli moduli_of(const PrimeList& primes, const VecModel& vec) {
  Moduli moduli{primes.last(), primes.prime[0], 0};
  for (int i = 0; i < primes.count; ++i) {
    moduli.reciprocal_error = larger(moduli.reciprocal_error, reciprocal_error(primes.prime[i], vec));
  }
  return moduli;
}

NTT_DETAIL_END
