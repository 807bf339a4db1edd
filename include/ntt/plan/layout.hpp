// Where coefficients sit in a pair of registers once layers reach inside them.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

/// Two registers start with 2W neighbouring coefficients. Each exchange, of two shuffles, makes the next
/// lower bit of the coefficient's index choose the register, so that a butterfly joins the two registers.
/// Nothing is shuffled back: a spectrum stays in the layout that falls out.
class Layout {
 public:
  constexpr Layout(const VecModel& vec, int exchanges)
      : width_(vec.width), top_(std::countr_zero(static_cast<unsigned>(vec.width))) {
    for (int bit = 0; bit <= top_; ++bit) index_bit_[bit] = bit;
    for (int step = 0; step < exchanges; ++step) {
      int source = 0;
      while (index_bit_[source] != top_ - 1 - step) ++source;
      const int displaced = index_bit_[top_];
      index_bit_[top_] = index_bit_[source];
      if (step == vec.unpack_step) {
        index_bit_[source] = index_bit_[source - 1];
        --source;
      }
      index_bit_[source] = displaced;
    }
  }

  /// The index of the coefficient at this place, counted in memory order from the start of the data.
  [[nodiscard]] constexpr int index_at(int place) const {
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

/// The shuffle for register `half` of an exchange, or of undoing it.
constexpr Indices exchange_indices(const VecModel& vec, int step, int half, bool undo) {
  const Layout before(vec, step);
  const Layout after(vec, step + 1);
  return undo ? before.gather(after, half) : after.gather(before, half);
}

constexpr Indices swapped_pairs(int width) {
  Indices indices{};
  for (int i = 0; i < width; ++i) indices.from[i] = static_cast<std::uint8_t>(i ^ 1);
  return indices;
}

NTT_DETAIL_END
