// The AVX-512 vectors, as the planner sees them. It can plan for them on any target.
#pragma once

#include "ntt/arch/x86/avx2_model.hpp"

NTT_DETAIL_BEGIN

/// The instructions of AVX2 at twice the width, with 32 registers, masks, and a product of 64-bit words.
constexpr VecModel avx512_model(WordType word) {
  VecModel vec = avx2_model(word);
  vec.width *= 2;
  vec.largest_tile = 16;
  vec.cost.cond_sub = 2;
  if (word.bits == 16) {
    vec.unpack_step = 2;  // the first within 128 bits
    return vec;
  }
  vec.unpack_step = -1;
  vec.shuffles_freely = true;
  if (word.bits == 32) {
    vec.cost.mul_high = 4;
    vec.cost.montgomery = 10;
    vec.cost.term = 10;  // each of its unaligned loads straddles two cache lines
  } else if (!word.is_float) {
    vec.cost.mul_low = 3;
  }
  return vec;
}

/// IFMA multiplies the low 52 bits of two lanes, and adds either half of the product to a third.
constexpr VecModel ifma_model(WordType word) {
  if (word != word_52) return {};
  return {.word = word,
          .width = 8,
          .largest_tile = 16,
          .wide_terms = 1 << (64 - 52),  // the low halves add up in a lane, carries and all
          .sums_wide = true,
          .whole_halves_only = true,
          .shuffles_freely = true,
          .cost = {.term = 3, .halves = 2}};
}

NTT_DETAIL_END
