// The NEON vectors, as the planner sees them. It can plan for them on any target.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

constexpr VecModel neon_model(WordType word) {
  if (word == word_52) return {};
  VecModel vec{.word = word, .width = 128 / word.bits, .largest_tile = 16};
  if (word.is_float) {
    vec.cost = {.cond_sub = 3, .term = 3, .memory = 2};
  } else if (word.bits <= 32) {
    vec.rounding_shift = word.is_signed ? word.bits - 1 : 0;
    vec.sums_wide = true;
    vec.cost = {.mul_high = word.is_signed ? 1 : 3, .term = 2, .memory = 2, .montgomery = 8};
  }
  return vec;
}

/// NEON has no product of 64-bit integers, so transforms leave those words to scalar code.
constexpr bool neon_multiplies(WordType word) { return word.bits <= 32 || word.is_float; }

NTT_DETAIL_END
