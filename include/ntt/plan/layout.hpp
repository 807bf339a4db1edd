// Where coefficients sit in a pair of registers once layers reach inside them.
#pragma once

#include <utility>

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

/// Two registers start with 2W neighbouring coefficients. Each exchange, of two shuffles, makes the next
/// lower bit of the coefficient's index choose the register, so that a butterfly joins the two registers.
/// Within a product nothing is shuffled back.
class Layout {
 public:
  NTT_NOINLINE constexpr Layout(const VecModel& vec, int exchanges)
      : width_(vec.width), top_(std::countr_zero(static_cast<unsigned>(vec.width))) {
    for (int bit = 0; bit <= top_; ++bit) index_bit_[bit] = bit;
    for (int step = 0; step < exchanges; ++step) {
      int source = 0;
      while (index_bit_[source] != top_ - 1 - step) ++source;
      const int displaced = std::exchange(index_bit_[top_], index_bit_[source]);
      // Where any shuffle will do, the bits that are done with gather at the bottom. Twiddles then repeat
      // along a register, and a table holds each once.
      const bool interleaves =
          vec.unpack_step >= 0 && (step == vec.unpack_step || step == vec.unpack_step + 1);
      const int lowest = vec.shuffles_freely ? step : interleaves ? source - 1 : source;
      for (; source > lowest; --source) index_bit_[source] = index_bit_[source - 1];
      index_bit_[source] = displaced;
    }
  }

  /// The index of the coefficient at this place, counted in memory order from the start of the data.
  [[nodiscard]] NTT_NOINLINE constexpr int index_at(int place) const {
    int index = place & -(2 * width_);
    for (int bit = 0; bit <= top_; ++bit) index |= (place >> bit & 1) << index_bit_[bit];
    return index;
  }

  [[nodiscard]] constexpr int place_of(int index) const {
    int place = index & -(2 * width_);
    for (int bit = 0; bit <= top_; ++bit) place |= (index >> index_bit_[bit] & 1) << bit;
    return place;
  }

  /// The shuffle of a pair in the layout `from` that gives register `half` of this layout.
  [[nodiscard]] constexpr Indices gather(const Layout& from, int half) const {
    Indices indices{};
    for (int i = 0; i < width_; ++i) {
      indices.from[i] = static_cast<std::uint8_t>(from.place_of(index_at(half * width_ + i)));
    }
    return indices;
  }

 private:
  int width_;
  int top_;
  int index_bit_[6] = {};  ///< for each bit of a place, the bit of the index that it holds
};

/// From the layout after one number of exchanges to that after another.
struct Relayout {
  int from;
  int to;
  int half;  ///< which register of the pair it gives

  /// As the argument of an Op.
  [[nodiscard]] constexpr std::uint64_t packed() const {
    return static_cast<std::uint64_t>(from << 8 | to << 4 | half);
  }
  static constexpr Relayout unpacked(std::uint64_t x) {
    return {static_cast<int>(x >> 8), static_cast<int>(x >> 4 & 15), static_cast<int>(x & 15)};
  }
  [[nodiscard]] constexpr Indices indices(const VecModel& vec) const {
    return Layout(vec, to).gather(Layout(vec, from), half);
  }
};

/// The next layout on the way from one to another: a vector takes one exchange at a time, unless any will do.
/// Interleaving three times changes nothing, so twice is one step back.
constexpr int next_layout(const VecModel& vec, int from, int to) {
  if (vec.shuffles_freely) return to;
  const int first = vec.unpack_step;
  if (first >= 0 && from == first && to >= first + 2) return first + 2;
  if (first >= 0 && from == first + 2 && to <= first) return first;
  return from < to ? from + 1 : from - 1;
}

/// Each lane takes the one at this distance, a power of two.
constexpr Indices swapped_lanes(int width, int distance) {
  Indices indices{};
  for (int i = 0; i < width; ++i) indices.from[i] = static_cast<std::uint8_t>(i ^ distance);
  return indices;
}

NTT_DETAIL_END
