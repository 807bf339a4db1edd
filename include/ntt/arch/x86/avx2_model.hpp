// The AVX2 vectors, as the planner sees them. It can plan for them on any target.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

constexpr VecModel avx2_model(WordType word) {
  if (word == word_52) return {};
  VecModel vec{.word = word, .width = 256 / word.bits, .largest_tile = 16, .spilling_tile = 16};
  if (word.is_float) {
    vec.cost = {.cond_sub = 3, .term = 3, .pace = 22};  // two ports, where integers have three
  } else if (word.bits == 16) {
    vec.repeat = 2;  // a 32-bit broadcast is a plain load
    vec.unpack_step = 1;
    vec.rounding_shift = word.is_signed ? 15 : 0;
    vec.dot_terms = word.is_signed ? 2 : 0;  // vpmaddwd
    vec.cost = {.term = 4, .halves = 4};
  } else if (word.bits == 32) {
    vec.unpack_step = 1;
    vec.dot_terms = 1;  // vpmuldq
    vec.sums_wide = true;
    vec.cost = {.mul_low = 2, .mul_high = 5, .term = 4, .montgomery = 11, .toom_fifths = 5};
  } else {
    vec.largest_tile = 8;
    vec.high_slack = word.is_signed ? 0 : 2;
    vec.cost = {.mul_low = 7, .mul_high = word.is_signed ? 22 : 16, .cond_sub = 3, .term = 20};
  }
  return vec;
}

NTT_DETAIL_END
