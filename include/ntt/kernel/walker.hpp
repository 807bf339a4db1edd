// The order in which passes take the data: depth first, a cached chunk at a time.
#pragma once

#include "ntt/plan/factorization.hpp"
#include "ntt/plan/tuning.hpp"
#include "ntt/support/loops.hpp"

NTT_DETAIL_BEGIN

/// Passes work on this much at a time once their groups fit into it.
constexpr int cached_length(const Factorization& factors, int word_bytes) {
  int layer = 0;
  while (layer < factors.layers() && factors.node_size(layer) * word_bytes > tuning::cached_bytes) ++layer;
  return factors.node_size(layer);
}

NTT_KERNEL_BEGIN

/// How far one pass has come. For each chunk in turn, every pass advances to that chunk's end.
template <class Word>
struct Cursor {
  std::ptrdiff_t position;
  const Word* twiddles;

  /// A forward pass runs each group that starts before `end`, and an inverse pass each that is over by then.
  static std::ptrdiff_t last_due(bool inverse, std::ptrdiff_t group, std::ptrdiff_t end) {
    return end - (inverse ? group : 1);
  }

  /// Calls run(position, twiddles) for each group that is due. A group has `words` of twiddles.
  template <bool Inverse, bool OneGroup = false, class F>
  void advance(std::ptrdiff_t group, int words, std::ptrdiff_t end, F run) {
    const std::ptrdiff_t last = last_due(Inverse, group, end);
    NTT_NO_UNROLL
    for (; position <= last; position += group, twiddles += words) {
      // Or g++ copies the body for each of a few groups, which costs compile time and instruction cache.
      if constexpr (!OneGroup) position = opaque(position);
      run(position, twiddles);
    }
  }
};

NTT_KERNEL_END

NTT_DETAIL_END
