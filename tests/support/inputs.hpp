// Seeded and worst-case operands, the same on every machine. They need no heap or exceptions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/schoolbook.hpp"

namespace support {

/// Steele, Lea and Flood's SplitMix generator.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }
  constexpr std::uint64_t below(std::uint64_t limit) { return next() % limit; }

 private:
  std::uint64_t state_;
};

/// How coefficients lie in [-bound, bound].
enum class Pattern {
  uniform,
  minus_one,     // all q - 1: the largest residue
  highest,       // all bound
  lowest,        // all -bound
  alternating,   // bound, -bound, ...
  random_signs,  // each bound or -bound
  first_high,    // bound, then all -bound: against `highest`, no wrapped term cancels in x^n + 1
};

struct PatternPair {
  Pattern a, b;
};

/// Operands worth trying in any product: a random pair, then the extremes.
inline constexpr PatternPair pattern_pairs[] = {
    {Pattern::uniform, Pattern::uniform},         {Pattern::minus_one, Pattern::minus_one},
    {Pattern::highest, Pattern::highest},         {Pattern::highest, Pattern::lowest},
    {Pattern::lowest, Pattern::lowest},           {Pattern::minus_one, Pattern::highest},
    {Pattern::alternating, Pattern::alternating}, {Pattern::random_signs, Pattern::random_signs},
    {Pattern::highest, Pattern::first_high},
};

constexpr std::int64_t draw(Pattern pattern, std::size_t index, std::int64_t bound, Random& random) {
  switch (pattern) {
    case Pattern::uniform:
      return static_cast<std::int64_t>(random.below(2 * static_cast<std::uint64_t>(bound) + 1)) - bound;
    case Pattern::minus_one: return -1;
    case Pattern::highest: return bound;
    case Pattern::lowest: return -bound;
    case Pattern::alternating: return index % 2 == 0 ? bound : -bound;
    case Pattern::random_signs: return random.below(2) == 0 ? bound : -bound;
    case Pattern::first_high: return index == 0 ? bound : -bound;
  }
  return 0;
}

/// Residues in [0, q) of integers within `bound` of zero, for a Small operand.
constexpr void fill_small(std::span<std::uint64_t> out, Pattern pattern, std::uint64_t q, std::uint64_t bound,
                          Random& random) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = residue(draw(pattern, i, static_cast<std::int64_t>(bound), random), q);
  }
}

/// Residues in [0, q) of full size. For an even q, -q/2 is q/2 again, so the low extreme is 1 - q/2.
constexpr void fill(std::span<std::uint64_t> out, Pattern pattern, std::uint64_t q, Random& random) {
  const auto half = static_cast<std::int64_t>(q / 2);
  for (std::size_t i = 0; i < out.size(); ++i) {
    const std::int64_t x = draw(pattern, i, half, random);
    out[i] = residue(q % 2 == 0 && q > 2 && x == -half ? x + 1 : x, q);
  }
}

}  // namespace support
