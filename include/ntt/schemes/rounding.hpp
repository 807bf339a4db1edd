// The arithmetic of the standards' rounding steps, with no branch and no division.
#pragma once

#include <bit>
#include <cstdint>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// x / Divisor for x < 2^24. The multiplier exceeds 2^shift / Divisor by at most 1, which adds less than
/// 1 / Divisor.
template <std::uint32_t Divisor>
constexpr std::uint32_t divided_by(std::uint32_t x) {
  constexpr auto shift = 24 + std::bit_width(Divisor - 1);
  constexpr std::uint64_t multiplier = (std::uint64_t{1} << shift) / Divisor + 1;
  return static_cast<std::uint32_t>(x * multiplier >> shift);
}

/// x % Divisor for x < 2^24.
template <std::uint32_t Divisor>
constexpr std::uint32_t remainder_by(std::uint32_t x) {
  return x - Divisor * divided_by<Divisor>(x);
}

/// 1 if x < y, else 0, for x, y < 2^31.
inline std::uint32_t one_if_less(std::uint32_t x, std::uint32_t y) { return opaque((x - y) >> 31); }

NTT_DETAIL_END
