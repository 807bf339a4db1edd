// Arithmetic on secrets: no branch, index or division here depends on an operand.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "bytes.hpp"

namespace examples {

/// All ones for true, zero for false.
using Mask = std::uint32_t;

/// The empty assembly keeps the compiler from seeing a condition here, and branching on it.
inline Mask if_negative(std::int64_t x) {
  auto mask = static_cast<Mask>(x >> 63);
  asm("" : "+r"(mask));
  return mask;
}

inline Mask if_less(std::int64_t x, std::int64_t y) { return if_negative(x - y); }
inline Mask if_equal(std::uint32_t x, std::uint32_t y) { return if_less(x ^ y, 1); }

/// For strings of one length.
inline Mask if_equal(View x, View y) {
  std::uint32_t difference = 0;
  for (std::size_t i = 0; i < x.size(); ++i) difference |= std::uint32_t{x[i]} ^ y[i];
  return if_equal(difference, 0);
}

inline std::uint32_t select(Mask mask, std::uint32_t yes, std::uint32_t no) {
  return no ^ (mask & (yes ^ no));
}

/// For strings of one length.
inline Bytes select(Mask mask, View yes, View no) {
  Bytes bytes(yes.size());
  for (std::size_t i = 0; i < yes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(select(mask, yes[i], no[i]));
  return bytes;
}

/// `value` if bit k of the string is set, else zero.
inline std::uint32_t times_bit(std::uint32_t value, View bytes, std::size_t k) {
  return value & if_less(0, bit(bytes, k));
}

/// |x - y|
inline std::uint32_t distance(std::uint32_t x, std::uint32_t y) {
  return select(if_less(x, y), y - x, x - y);
}

/// x / D for x < 2^31. The multiplier overshoots 2^shift / D by at most 1, which adds less than 1 / D.
template <std::uint32_t D>
constexpr std::uint32_t divide(std::uint32_t x) {
  constexpr auto shift = 31 + std::bit_width(D - 1);
  constexpr std::uint64_t multiplier = (std::uint64_t{1} << shift) / D + 1;
  return static_cast<std::uint32_t>(x * multiplier >> shift);
}

/// x % D for x < 2^31.
template <std::uint32_t D>
constexpr std::uint32_t modulo(std::uint32_t x) {
  return x - D * divide<D>(x);
}

/// The integer nearest to x p / Q, in [0, p], for x < Q and p Q < 2^30.
template <std::uint32_t Q>
constexpr std::uint32_t rescale(std::uint32_t x, std::uint32_t p) {
  return divide<Q>(x * p + Q / 2);
}

/// The ones among the low 16 bits. std::popcount may look them up in a table.
constexpr int count_ones(std::uint32_t x) {
  x = (x & 0x5555) + (x >> 1 & 0x5555);
  x = (x & 0x3333) + (x >> 2 & 0x3333);
  x = (x + (x >> 4)) & 0x0f0f;
  return static_cast<int>((x + (x >> 8)) & 0x1f);
}

}  // namespace examples
