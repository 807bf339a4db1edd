// Int: the signed 128-bit integer of ranges and number theory. For public numbers only: it branches.
#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

// The Cortex-M0, M0+ and M23 multiply only into 32 bits, and the compiler's routine for more has a branch.
#if defined(__thumb__) && !defined(__thumb2__)
inline constexpr bool multiplies_in_pieces = true;
#else
inline constexpr bool multiplies_in_pieces = false;
#endif

/// A 32 by 32-bit product, without a branch.
constexpr std::uint64_t long_product(std::uint32_t a, std::uint32_t b) noexcept {
  if (!multiplies_in_pieces) return std::uint64_t{a} * b;
  constexpr std::uint32_t half = 0xffff;
  const std::uint32_t inner = (a >> 16) * (b & half) + ((a & half) * (b & half) >> 16);
  const std::uint32_t outer = (a & half) * (b >> 16) + (inner & half);
  const std::uint32_t high = (a >> 16) * (b >> 16) + (inner >> 16) + (outer >> 16);
  return std::uint64_t{high} << 32 | std::uint32_t{a * b};
}

constexpr std::uint32_t low_half(std::uint64_t x) noexcept { return static_cast<std::uint32_t>(x); }
constexpr std::uint32_t high_half(std::uint64_t x) noexcept { return static_cast<std::uint32_t>(x >> 32); }

/// The low half of a product, without a branch.
constexpr std::uint32_t low_product(std::uint32_t a, std::uint32_t b) noexcept { return a * b; }
constexpr std::uint64_t low_product(std::uint64_t a, std::uint64_t b) noexcept {
  if (!multiplies_in_pieces) return a * b;
  const std::uint32_t cross = high_half(a) * low_half(b) + low_half(a) * high_half(b);
  return long_product(low_half(a), low_half(b)) + (std::uint64_t{cross} << 32);
}

/// The top half of a 64 by 64-bit product, from 32-bit pieces and without a branch.
constexpr std::uint64_t portable_mul_high(std::uint64_t a, std::uint64_t b) noexcept {
  const std::uint64_t inner =
      long_product(high_half(a), low_half(b)) + (long_product(low_half(a), low_half(b)) >> 32);
  const std::uint64_t outer = long_product(low_half(a), high_half(b)) + low_half(inner);
  return long_product(high_half(a), high_half(b)) + (inner >> 32) + (outer >> 32);
}

/// Two's complement in two words, for targets without __int128. A divisor must lie in [1, 2^64).
struct PortableInt {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  constexpr PortableInt() = default;
  constexpr PortableInt(std::uint64_t high_word, std::uint64_t low_word) : low(low_word), high(high_word) {}
  template <std::integral T>
  constexpr PortableInt(T x)  // NOLINT(google-explicit-constructor): converts as a built-in integer does
      : low(static_cast<std::uint64_t>(x)), high(std::is_signed_v<T> && x < T{} ? ~std::uint64_t{0} : 0) {}
  template <std::integral T>
  constexpr explicit operator T() const {
    return static_cast<T>(low);
  }

  friend constexpr bool operator==(PortableInt, PortableInt) = default;
  friend constexpr std::strong_ordering operator<=>(PortableInt a, PortableInt b) {
    if (a.high == b.high) return a.low <=> b.low;
    return static_cast<std::int64_t>(a.high) <=> static_cast<std::int64_t>(b.high);
  }
  friend constexpr PortableInt operator+(PortableInt a, PortableInt b) {
    return {a.high + b.high + (a.low + b.low < a.low ? 1 : 0), a.low + b.low};
  }
  friend constexpr PortableInt operator-(PortableInt a, PortableInt b) {
    return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
  }
  friend constexpr PortableInt operator-(PortableInt a) { return PortableInt{} - a; }
  friend constexpr PortableInt operator|(PortableInt a, PortableInt b) {
    return {a.high | b.high, a.low | b.low};
  }
  friend constexpr PortableInt operator*(PortableInt a, PortableInt b) {
    return {portable_mul_high(a.low, b.low) + a.high * b.low + a.low * b.high, a.low * b.low};
  }
  friend constexpr PortableInt operator<<(PortableInt a, int bits) {
    if (bits >= 64) return {a.low << (bits - 64), 0};
    return {a.high << bits | a.low >> 1 >> (63 - bits), a.low << bits};
  }
  friend constexpr PortableInt operator>>(PortableInt a, int bits) {
    const auto top = static_cast<std::int64_t>(a.high);
    if (bits >= 64) return top >> (bits - 64);
    return {static_cast<std::uint64_t>(top >> bits), a.low >> bits | a.high << 1 << (63 - bits)};
  }
  friend constexpr PortableInt operator/(PortableInt a, PortableInt b) {
    if (a < 0) return -(-a / b);
    if (a.high == 0) return a.low / b.low;
    // Long division in base 2^32, by a divisor shifted until its top bit is set.
    const int shift = std::countl_zero(b.low);
    const std::uint64_t divisor = b.low << shift;
    const PortableInt rest = PortableInt{a.high % b.low, a.low} << shift;
    std::uint64_t remainder = rest.high;
    std::uint64_t quotient = 0;
    for (int position = 32; position >= 0; position -= 32) {
      const PortableInt part = (PortableInt{remainder} << 32) + (rest.low >> position & 0xffffffff);
      std::uint64_t digit = remainder / (divisor >> 32);
      while (PortableInt{digit} * divisor > part) --digit;
      remainder = part.low - digit * divisor;
      quotient = quotient << 32 | digit;
    }
    return {a.high / b.low, quotient};
  }
  friend constexpr PortableInt operator%(PortableInt a, PortableInt b) { return a - a / b * b; }
};

#ifdef NTT_HAS_INT128
using Int = NativeInt128;
#else
using Int = PortableInt;
#endif

constexpr Int power_of_two(int bits) { return Int{1} << bits; }

/// Quotients rounded up. The divisor is positive, and for divide_up the dividend is not negative.
constexpr Int shift_up(Int x, int bits) { return -(-x >> bits); }
constexpr Int divide_up(Int x, Int divisor) { return (x + divisor - 1) / divisor; }

constexpr int round_up(int x, int multiple) { return (x + multiple - 1) / multiple * multiple; }

/// The number of bits in x >= 0.
constexpr int bit_length(Int x) {
  const auto high = static_cast<std::uint64_t>(x >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<std::uint64_t>(x));
}

template <class T>
constexpr T smaller(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

NTT_DETAIL_END
