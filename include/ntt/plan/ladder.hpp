// Ladders of Karatsuba and Toom-Cook steps, in words that wrap.
//
// A product in the ring is a Toeplitz matrix, made of b, times the vector a. Each rung splits both k ways
// into 2k - 1 smaller products of the same kind, by Toom-Cook's evaluation and interpolation, transposed.
// Its exact divisions by powers of two are put off to one shift at the end, which loses that many top bits.
#pragma once

#include "ntt/plan/estimate.hpp"
#include "ntt/plan/lift.hpp"

NTT_DETAIL_BEGIN

/// The integer matrices of one rung. Its points are 0, 1, -1, 2, -2, 3 as far as needed, and infinity.
struct Rung {
  int ways = 0;
  int lost_bits = 0;
  std::int64_t powers[7][4] = {};  ///< [point][i]: the point to the power i
  std::int64_t basis[7][7] = {};   ///< [point][i]: the polynomial that vanishes at the other points
  std::uint64_t weights[7] = {};   ///< [point]: 2^lost_bits over that polynomial's value, modulo 2^64

  [[nodiscard]] constexpr int points() const { return 2 * ways - 1; }
};

constexpr Rung make_rung(int ways) {
  Rung rung{ways};
  const int finite = rung.points() - 1;
  const auto point = [](int i) { return std::int64_t{i % 2 == 1 ? (i + 1) / 2 : -i / 2}; };
  std::int64_t values[7] = {};
  for (int p = 0; p <= finite; ++p) {
    std::int64_t* basis = rung.basis[p];
    basis[0] = values[p] = 1;
    for (int other = 0; other < finite; ++other) {
      if (other == p) continue;
      for (int i = finite; i >= 0; --i) basis[i] = (i > 0 ? basis[i - 1] : 0) - point(other) * basis[i];
      if (p < finite) values[p] *= point(p) - point(other);
    }
    for (int i = 0; i < ways; ++i) {
      rung.powers[p][i] = p == finite ? (i == ways - 1 ? 1 : 0)
                          : i == 0    ? 1
                                      : rung.powers[p][i - 1] * point(p);
    }
    rung.lost_bits = larger(rung.lost_bits, std::countr_zero(static_cast<std::uint64_t>(values[p])));
  }
  for (int p = 0; p <= finite; ++p) {
    const int twos = std::countr_zero(static_cast<std::uint64_t>(values[p]));
    rung.weights[p] = inverse_mod_word(static_cast<std::uint64_t>(values[p] >> twos))
                      << (rung.lost_bits - twos);
  }
  return rung;
}

template <int Ways>
inline constexpr Rung rung = make_rung(Ways);

/// From the top: Karatsuba, then Toom-4, then Toom-3, then schoolbook products of `leaf` terms.
struct Ladder {
  int twos = 0;
  int fours = 0;
  int threes = 0;
  int leaf = 0;
  /// Operands are cut into digits of this size where no word holds the whole integer product; else 0.
  int digit_bits = 0;
  int result_bits = 0;  ///< that must survive: those of q if it is a power of two, else the integer's

  [[nodiscard]] constexpr int rungs() const { return twos + fours + threes; }
  [[nodiscard]] constexpr int ways(int level) const {
    return level < twos ? 2 : level < twos + fours ? 4 : 3;
  }
  [[nodiscard]] constexpr int size(int level = 0) const {
    return level == rungs() ? leaf : ways(level) * size(level + 1);
  }
  [[nodiscard]] constexpr int lost_bits() const {
    return fours * rung<4>.lost_bits + threes * rung<3>.lost_bits;
  }
  [[nodiscard]] constexpr Cost leaves(int level = 0) const {
    return level == rungs() ? 1 : (2 * ways(level) - 1) * leaves(level + 1);
  }
  [[nodiscard]] constexpr int digits(std::uint64_t largest) const {
    return digit_bits == 0 ? 1 : (bit_length(largest) + digit_bits - 1) / digit_bits;
  }

  /// Each product holds a matrix of twice its size, and a vector.
  [[nodiscard]] constexpr int scratch_words(int level = 0) const {
    return level == rungs() ? 0 : 3 * (2 * ways(level) - 1) * size(level + 1) + scratch_words(level + 1);
  }
};

/// How many of a leaf's registers are summed side by side.
constexpr int leaf_outputs(int registers) {
  int together = 5;
  while (registers % together != 0) --together;
  return together;
}

constexpr Cost ladder_cost(const Ladder& ladder, const LaneModel& lane) {
  const Cost step = lane.dot_terms == 2 ? 2 * instruction + 4
                                        : instruction * (lane.cost.mul_low + 1 + lane.cost.memory / 2);
  Cost cost = ladder.leaf * (ladder.leaf * step + 6 * instruction) + 16 * instruction * lane.width;
  if (leaf_outputs(ladder.leaf / lane.width) == 1) cost += cost / 2;  // then loads set the pace
  Cost size = ladder.leaf;
  for (int level = ladder.rungs() - 1; level >= 0; --level) {
    // Additions, multiplications and memory accesses of a rung, for each coefficient of one part.
    constexpr Cost work[3][3] = {{7, 0, 12}, {38, 16, 20}, {92, 80, 28}};
    const Cost* rung = work[ladder.ways(level) - 2];
    cost = cost * (2 * ladder.ways(level) - 1) +
           size * instruction * (rung[0] + rung[1] * lane.cost.mul_low + rung[2] * lane.cost.memory);
    size *= ladder.ways(level);
  }
  return (cost + size * instruction * 8) * lane.cost.ladder_fifths / 5 / lane.width;
}

struct LadderChoice {
  Ladder ladder = {};
  Cost cost = 0;  ///< 0 when no ladder fits
  Refusal refusal = {};
};

/// The cheapest ladder on this lane that leaves enough bits.
constexpr LadderChoice choose_ladder(const Request& request, const Job& job, const LaneModel& lane) {
  const Method method = request.method;
  const IntegerBound bound = integer_bound(request.q, request.n, {.left = job.left, .right = job.right});
  const bool wraps = is_power_of_two(request.q);
  const int term_bits = bit_length(bound.terms) + 1;
  const int needed = wraps ? bit_length(request.q - 1)
                           : bit_length(saturating_product(Int{bound.left} * bound.right, bound.terms)) + 1;
  const bool toom = method == Method::any || method == Method::toom;
  LadderChoice best;
  for (int shape = method == Method::toom ? 1 : 0; shape < (toom ? 12 : 1); ++shape) {
    Ladder ladder{.fours = shape / 4, .threes = shape % 4, .result_bits = needed};
    const int left = lane.word.bits - ladder.lost_bits();
    if (left < needed) {
      if (!best.refusal.refused()) {
        best.refusal = {Fault::lost_bits, static_cast<std::uint64_t>(left),
                        static_cast<std::uint64_t>(needed)};
      }
      if (lane.word.bits < 64 || method == Method::any) continue;
      ladder.digit_bits = (left - term_bits) / 2;
      ladder.result_bits = left;
    }
    ladder.leaf = 1;
    const int least_twos = method == Method::karatsuba ? 1 : 0;
    for (int parts = ladder.size(); ladder.twos <= (method == Method::schoolbook ? 0 : 20);
         ++ladder.twos, parts *= 2) {
      const int registers = (request.n + parts * lane.width - 1) / (parts * lane.width);
      ladder.leaf = registers * lane.width;
      if (ladder.twos < least_twos || (ladder.leaf > 128 && method != Method::schoolbook)) continue;
      const Cost finishing = wraps && ladder.digit_bits == 0 ? 0 : instruction * 12 * request.n / lane.width;
      const Cost cost =
          (ladder_cost(ladder, lane) + finishing) * ladder.digits(bound.left) * ladder.digits(bound.right);
      if (best.cost == 0 || cost < best.cost) best = {ladder, cost};
      if (ladder.leaf <= larger(lane.width, 4)) break;
    }
  }
  best.cost *= Cost{job.rows} * job.columns;
  return best;
}

NTT_DETAIL_END
