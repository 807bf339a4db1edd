// Whether what a method keeps of a product over the integers determines it. Exact, and usable at run time.
#pragma once

#include "ntt/math/range.hpp"

NTT_DETAIL_BEGIN

/// One coefficient of a row of `columns` polynomials times a column of them. Each has n coefficients, and
/// those lie within `left` and `right`, which fit 64 bits beside their sign.
struct IntegerSum {
  std::uint64_t n;
  std::uint64_t columns;
  Range left;
  Range right;
};

namespace proved {

/// A product of up to `most_factors` words, with nothing lost.
class LongProduct {
 public:
  static constexpr int most_factors = 8;

  constexpr explicit LongProduct(std::uint64_t first) : words_{first} {}

  constexpr void multiply(std::uint64_t factor) {
    std::uint64_t carry = 0;
    for (int i = 0; i < size_; ++i) {
      const std::uint64_t low = words_[i] * factor + carry;
      carry = portable_mul_high(words_[i], factor) + (low < carry ? 1 : 0);
      words_[i] = low;
    }
    if (carry != 0) words_[size_++] = carry;
  }

  [[nodiscard]] constexpr bool at_most(const LongProduct& other) const {
    int i = larger(size_, other.size_) - 1;
    while (i > 0 && words_[i] == other.words_[i]) --i;
    return words_[i] <= other.words_[i];
  }

 private:
  std::uint64_t words_[most_factors];  ///< lowest first
  int size_ = 1;
};

constexpr LongProduct largest_size(const IntegerSum& sum) {
  LongProduct size(sum.n);
  size.multiply(sum.columns);
  size.multiply(static_cast<std::uint64_t>(sum.left.magnitude()));
  size.multiply(static_cast<std::uint64_t>(sum.right.magnitude()));
  return size;
}

/// Whether Garner's digits modulo these primes give the sum. The primes must rise. Each digit lies in [0, p)
/// but the top one, which is centred; so they reach down to -(p - 1)/2 times the other primes, and further
/// up.
constexpr bool primes_determine(const std::uint64_t* primes, int count, const IntegerSum& sum) {
  if (count < 1 || count > LongProduct::most_factors) return false;
  LongProduct reach((primes[count - 1] - 1) / 2);
  for (int i = 0; i + 1 < count; ++i) {
    if (primes[i] >= primes[i + 1]) return false;
    reach.multiply(primes[i]);
  }
  return largest_size(sum).at_most(reach);
}

/// Whether a number within x that is congruent to the sum modulo p must be the sum itself.
constexpr bool residue_determines(const Range& x, std::uint64_t p, const IntegerSum& sum) {
  return x.magnitude() < p &&
         largest_size(sum).at_most(LongProduct(p - 1 - static_cast<std::uint64_t>(x.magnitude())));
}

/// Whether the sum's low bits, read as a signed number, are congruent to it modulo q, which is 0 for 2^64.
constexpr bool low_bits_determine(int bits, std::uint64_t q, const IntegerSum& sum) {
  if (bits < 1) return false;
  if (q == 0 ? bits == 64 : power_of_two(bits) % q == 0) return true;
  return largest_size(sum).at_most(LongProduct((std::uint64_t{1} << (bits - 1)) - 1));
}

}  // namespace proved

NTT_DETAIL_END
