// The shuffles that move the words which a sampler keeps to the front of a register.
#pragma once

#include <cstdint>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// A row for each mask of so many words. It names the pieces of each word that the mask has.
template <unsigned Words, unsigned Pieces>
struct KeptOrders {
  alignas(16) std::uint8_t row[1U << Words][Words * Pieces] = {};

  constexpr KeptOrders() {
    for (unsigned mask = 0; mask < 1U << Words; ++mask) {
      std::uint8_t* next = row[mask];
      for (unsigned piece = 0; piece < Words * Pieces; ++piece) {
        if ((mask >> (piece / Pieces) & 1) != 0) *next++ = static_cast<std::uint8_t>(piece);
      }
    }
  }
};

template <unsigned Words, unsigned Pieces>
inline constexpr KeptOrders<Words, Pieces> kept_orders;

NTT_DETAIL_END
