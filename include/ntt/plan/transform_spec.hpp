// What a transform, and each of its passes, is asked to do.
#pragma once

#include "ntt/plan/codelet_builder.hpp"
#include "ntt/plan/factorization.hpp"

NTT_DETAIL_BEGIN

/// One direction of a transform.
struct TransformSpec {
  Factorization factors = {};
  bool inverse = false;
  /// Gentleman-Sande forward, or Cooley-Tukey back. The ring is first twisted into the cyclic one, and a
  /// twiddle then depends on a butterfly's place in its factor, not on the factor.
  bool twisted = false;
  Policy policy = Policy::lazy;
  std::uint64_t reduce_at = 0;
  Range input = {};
  int merge = 0;  ///< the most layers in a pass; 0: as suits the vector

  int filled = 0;                ///< the input is zero from here on
  bool canonical = false;        ///< the output lies in [0, q)
  Int ceiling = too_large;       ///< or else no output is larger than this
  bool standard_order = false;   ///< the transformed values are in it, and not in the vector's own layout
  bool unscaled = false;         ///< an inverse leaves its length and the reducer's factor in the output
  bool may_keep_factor = false;  ///< a forward transform feeds a product, whose inverse will cancel its folds

  // What plan/placement.hpp decides, beside `reduce_at` under a lazy policy.
  int head = 0;                ///< places at the start of each group that get code of their own
  int early[max_passes] = {};  ///< each pass's TileSpec::early

  std::uint64_t fold_at = 0;  ///< layers before which every value is folded
  int last_folds = 0;         ///< and how often after the last layer

  /// How often each value is folded: in all, and in one pass.
  [[nodiscard]] constexpr int folds() const { return std::popcount(fold_at) + last_folds; }
  [[nodiscard]] constexpr int folds(const PassShape& shape) const {
    const int depth = shape.layers + shape.exchanges;
    const int first = inverse ? factors.layers() - shape.first_layer - depth : shape.first_layer;
    return std::popcount(fold_at >> first & ((std::uint64_t{1} << depth) - 1)) +
           (first + depth == factors.layers() ? last_folds : 0);
  }
  /// The first columns of a pass, which get code of their own: a head, or those that hold one more input.
  [[nodiscard]] constexpr int head_columns(const PassShape& shape) const {
    if (inverse) return smaller(head, shape.stride);
    return shape.first_layer == 0 ? filled % shape.stride : 0;
  }
  [[nodiscard]] constexpr bool scales() const { return inverse && !unscaled; }
  [[nodiscard]] constexpr bool multiplies_first() const { return inverse == twisted; }
};

/// What one pass is asked to do to one kind of column.
struct TileSpec {
  PassShape shape = {};
  Range input = {};
  /// This many of the first registers are reduced where that does most good: as they are loaded under
  /// Cooley-Tukey, whose outputs all grow from them, and as they are stored under Gentleman-Sande, where
  /// they hold the longest sums.
  int early = 0;
  std::uint64_t reduce_at = 0;  ///< layers before which every value is reduced
  Int ceiling = too_large;      ///< no larger value is stored
  int first_column = 0;
};

NTT_DETAIL_END
