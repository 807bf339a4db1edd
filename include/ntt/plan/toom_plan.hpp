// Toom plans of Karatsuba and Toom-Cook steps, in words that wrap.
//
// A product in the ring is a Toeplitz matrix, made of b, times the vector a. Each level splits both k ways
// into 2k - 1 smaller products of the same kind, by Toom-Cook's evaluation and interpolation, transposed.
// Its exact divisions by powers of two are put off to one shift at the end, which loses that many top bits.
#pragma once

#include "ntt/plan/cost.hpp"
#include "ntt/plan/lift.hpp"

NTT_DETAIL_BEGIN

/// The integer matrices of one level. Its points are 0, 1, -1, 2, -2, 3 as far as needed, and infinity.
struct ToomLevel {
  int ways = 0;
  int lost_bits = 0;
  std::int64_t powers[7][4] = {};  ///< [point][i]: the point to the power i
  std::int64_t basis[7][7] = {};   ///< [point][i]: the polynomial that vanishes at the other points
  std::uint64_t weights[7] = {};   ///< [point]: 2^lost_bits over that polynomial's value, modulo 2^64

  [[nodiscard]] constexpr int points() const { return 2 * ways - 1; }
};

constexpr ToomLevel make_toom_level(int ways) {
  ToomLevel matrices{ways};
  const int finite = matrices.points() - 1;
  const auto point = [](int i) { return std::int64_t{i % 2 == 1 ? (i + 1) / 2 : -i / 2}; };
  std::int64_t values[7] = {};
  for (int p = 0; p <= finite; ++p) {
    std::int64_t* basis = matrices.basis[p];
    basis[0] = values[p] = 1;
    for (int other = 0; other < finite; ++other) {
      if (other == p) continue;
      for (int i = finite; i >= 0; --i) basis[i] = (i > 0 ? basis[i - 1] : 0) - point(other) * basis[i];
      if (p < finite) values[p] *= point(p) - point(other);
    }
    for (int i = 0; i < ways; ++i) {
      matrices.powers[p][i] = p == finite ? (i == ways - 1 ? 1 : 0)
                              : i == 0    ? 1
                                          : matrices.powers[p][i - 1] * point(p);
    }
    matrices.lost_bits = larger(matrices.lost_bits, std::countr_zero(static_cast<std::uint64_t>(values[p])));
  }
  for (int p = 0; p <= finite; ++p) {
    const int twos = std::countr_zero(static_cast<std::uint64_t>(values[p]));
    matrices.weights[p] = inverse_mod_word(static_cast<std::uint64_t>(values[p] >> twos))
                          << (matrices.lost_bits - twos);
  }
  return matrices;
}

template <int Ways>
inline constexpr ToomLevel toom_level = make_toom_level(Ways);

/// Splits, then schoolbook products of `leaf` terms.
struct ToomPlan {
  Splits splits = {};
  int leaf = 0;
  /// Operands are cut into digits of this size where no word holds the whole integer product; else 0.
  int digit_bits = 0;

  [[nodiscard]] constexpr int levels() const { return splits.count; }
  [[nodiscard]] constexpr int ways(int level) const { return splits.ways[level]; }
  [[nodiscard]] constexpr int size(int level = 0) const { return leaf * splits.parts(level); }
  [[nodiscard]] constexpr int lost_bits() const {
    constexpr int lost[] = {0, toom_level<3>.lost_bits, toom_level<4>.lost_bits};
    int total = 0;
    for (int level = 0; level < levels(); ++level) total += lost[ways(level) - 2];
    return total;
  }
  [[nodiscard]] constexpr Cost leaves(int level = 0) const {
    return level == levels() ? 1 : (2 * ways(level) - 1) * leaves(level + 1);
  }
  [[nodiscard]] constexpr int digits(std::uint64_t largest) const {
    return digit_bits == 0 ? 1 : (bit_length(largest) + digit_bits - 1) / digit_bits;
  }

  /// Each product holds a matrix of twice its size, and a vector.
  [[nodiscard]] constexpr int scratch_words(int level = 0) const {
    return level == levels() ? 0 : 3 * (2 * ways(level) - 1) * size(level + 1) + scratch_words(level + 1);
  }
};

/// How many of a leaf's registers are summed side by side.
constexpr int leaf_outputs(int registers) {
  int together = 5;
  while (registers % together != 0) --together;
  return together;
}

constexpr Cost toom_cost(const ToomPlan& toom, const VecModel& vec) {
  const Cost step =
      vec.dot_terms == 2 ? 2 * instruction + 4 : instruction * (vec.cost.mul_low + 1 + vec.cost.memory / 2);
  Cost cost = toom.leaf * (toom.leaf * step + 6 * instruction) + 16 * instruction * vec.width;
  if (leaf_outputs(toom.leaf / vec.width) == 1) cost += cost / 2;  // then loads set the pace
  Cost size = toom.leaf;
  for (int level = toom.levels() - 1; level >= 0; --level) {
    // Additions, multiplications and memory accesses of a level, for each coefficient of one part.
    constexpr Cost work[3][3] = {{7, 0, 12}, {38, 16, 20}, {92, 80, 28}};
    const Cost* matrices = work[toom.ways(level) - 2];
    cost =
        cost * (2 * toom.ways(level) - 1) +
        size * instruction * (matrices[0] + matrices[1] * vec.cost.mul_low + matrices[2] * vec.cost.memory);
    size *= toom.ways(level);
  }
  return (cost + size * instruction * 8) * vec.cost.toom_fifths / 5 / vec.width;
}

struct ToomChoice {
  ToomPlan toom = {};
  Cost cost = 0;  ///< 0 when no Toom plan fits
  PlanError error = {};
};

/// The bits of a sum of products that a word must keep: all of them, unless it may wrap modulo q.
constexpr int bits_needed(const IntegerBound& bound, std::uint64_t q, bool may_wrap) {
  if (may_wrap && divides_word(q)) return bit_length(q - 1);
  return bit_length(bound.size()) + 1;
}

/// Puts Karatsuba levels on top of these splits, as far as the method allows, and keeps the cheapest.
constexpr void consider_karatsuba_levels(const RingSpec& ring, const IntegerBound& bound, const VecModel& vec,
                                         const ToomPlan& below, ToomChoice& best) {
  const bool as_given = ring.method == Method::schoolbook || ring.method == Method::split;
  const Cost finishing =
      divides_word(ring.q) && below.digit_bits == 0 ? 0 : instruction * 12 * ring.n / vec.width;
  for (int levels = ring.method == Method::karatsuba ? 1 : 0;; ++levels) {
    const int parts = below.splits.parts() << levels;
    ToomPlan toom{{}, round_up((ring.n + parts - 1) / parts, vec.width), below.digit_bits};
    if (toom.leaf > tuning::longest_toom_leaf && !as_given) continue;
    // A leaf of a prime length would sum one output at a time, and named splits have no other to choose.
    if (as_given && vec.width == 1 && toom.leaf > 1 && leaf_outputs(toom.leaf) == 1) ++toom.leaf;
    toom.splits.append(2, levels);
    for (int level = 0; level < below.levels(); ++level) toom.splits.append(below.ways(level));
    const Cost cost =
        saturated(Int{toom_cost(toom, vec) + finishing} * toom.digits(bound.left) * toom.digits(bound.right));
    if (best.cost == 0 || cost < best.cost) best = {toom, cost};
    if (as_given || toom.leaf <= larger(vec.width, 4)) return;
  }
}

/// The cheapest Toom plan on this vector that leaves enough bits.
constexpr ToomChoice choose_toom(const RingSpec& ring, const ProductSpec& product, const VecModel& vec) {
  if (ring.quotient.is_trinomial || (!leaves_room(ring.q) && !divides_word(ring.q)))
    return {{}, 0, {ErrorCode::method}};
  const IntegerBound bound = integer_bound(ring.q, ring.n, {.left = product.left, .right = product.right});
  const int needed = bits_needed(bound, ring.q, true);
  const bool divides = ring.method == Method::any || ring.method == Method::toom;
  const bool may_cut_digits = vec.word.bits == 64 && ring.method != Method::any && leaves_room(ring.q);

  ToomChoice best;
  for (int toom4 = 0; toom4 <= (divides ? tuning::most_toom4_levels : 0); ++toom4) {
    for (int toom3 = 0; toom3 <= (divides ? tuning::most_toom3_levels : 0); ++toom3) {
      if (ring.method == Method::toom && toom4 + toom3 == 0) continue;
      ToomPlan toom{ring.splits};
      toom.splits.append(4, toom4);
      toom.splits.append(3, toom3);
      const int left = vec.word.bits - toom.lost_bits();
      if (left < needed) {
        if (!best.error.refused())
          best.error = {ErrorCode::lost_bits, static_cast<std::uint64_t>(left),
                        static_cast<std::uint64_t>(needed)};
        if (!may_cut_digits) continue;
        toom.digit_bits = (left - bit_length(bound.terms) - 2) / 2;
      }
      consider_karatsuba_levels(ring, bound, vec, toom, best);
    }
  }
  best.cost = saturated(Int{best.cost} * product.rows * product.columns);
  return best;
}

NTT_DETAIL_END
