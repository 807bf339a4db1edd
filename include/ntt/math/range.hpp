// Range: an interval of integers, the unit of the overflow proof.
#pragma once

#include <limits>

#include "ntt/math/int128.hpp"

NTT_DETAIL_BEGIN

/// No word holds this number. Products saturate at it, so the proof itself cannot overflow.
inline constexpr Int too_large = power_of_two(126) - 1;

constexpr Int saturating_product(Int a, Int b) {
  const Int x = a < 0 ? -a : a;
  const Int y = b < 0 ? -b : b;
  const bool fits = ((x >> 63) == 0 && (y >> 63) == 0) || bit_length(x) + bit_length(y) <= 127;
  const Int size = fits && x * y < too_large ? x * y : too_large;
  return (a < 0) == (b < 0) ? size : -size;
}

/// The integers from lo to hi, both included.
struct Range {
  Int lo;
  Int hi;

  /// What a reducer answers for an input that it does not accept.
  static constexpr Range unbounded() { return {-too_large, too_large}; }
  static constexpr Range within(Int size) { return {-size, size}; }

  [[nodiscard]] constexpr Int magnitude() const { return -lo > hi ? -lo : hi; }
  [[nodiscard]] constexpr bool contains(const Range& other) const { return lo <= other.lo && other.hi <= hi; }
  [[nodiscard]] constexpr bool is_zero() const { return lo == 0 && hi == 0; }

  /// Every sum of `count` members.
  [[nodiscard]] constexpr Range times(Int count) const {
    return {saturating_product(lo, count), saturating_product(hi, count)};
  }
  [[nodiscard]] constexpr Range plus(Int offset) const { return {lo + offset, hi + offset}; }

  friend constexpr bool operator==(const Range&, const Range&) = default;
  friend constexpr Range operator+(const Range& a, const Range& b) { return {a.lo + b.lo, a.hi + b.hi}; }
  friend constexpr Range operator-(const Range& a, const Range& b) { return {a.lo - b.hi, a.hi - b.lo}; }
};

template <class T>
inline constexpr Range range_of_type{(std::numeric_limits<T>::min)(), (std::numeric_limits<T>::max)()};

/// The residues modulo q that are nearest to zero: (-q/2, q/2], or for 2^64, what a signed word holds.
constexpr Range centered_range(std::uint64_t q) {
  return q == 0 ? range_of_type<std::int64_t> : Range{-Int{(q - 1) >> 1}, q >> 1};
}

constexpr Range hull(const Range& a, const Range& b) {
  return {a.lo < b.lo ? a.lo : b.lo, a.hi > b.hi ? a.hi : b.hi};
}

constexpr Range operator*(const Range& a, const Range& b) {
  // Words, on both sides of zero or from it: the usual case, in few steps for the compiler.
  const bool words = ((a.hi | -a.lo) >> 64) == 0 && ((b.hi | -b.lo) >> 61) == 0;
  if (words && b.lo == 0) return {a.lo * b.hi, a.hi * b.hi};
  if (words && b.lo == -b.hi)
    return {(-a.lo > a.hi ? a.lo : -a.hi) * b.hi, (-a.lo > a.hi ? -a.lo : a.hi) * b.hi};
  const Range by_lo = b.lo < 0 ? Range{a.hi, a.lo}.times(b.lo) : a.times(b.lo);
  const Range by_hi = b.hi < 0 ? Range{a.hi, a.lo}.times(b.hi) : a.times(b.hi);
  return hull(by_lo, by_hi);
}

NTT_DETAIL_END
