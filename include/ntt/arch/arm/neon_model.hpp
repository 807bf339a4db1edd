// The NEON vectors, as the planner sees them. It can plan for them on any target.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

/// NEON has no 64-bit product, so those words stay scalar.
constexpr VecModel neon_model(WordType word) {
  if (word.bits > 32) return {};
  const int width = 128 / word.bits;
  return {.word = word,
          .width = width,
          .largest_tile = 16,
          .rounding_shift = word.is_signed ? word.bits - 1 : 0,
          .sums_wide = true,
          .cost = {.mul_high = word.is_signed ? 1 : 3, .term = 2, .memory = 2, .montgomery = 8}};
}

NTT_DETAIL_END
