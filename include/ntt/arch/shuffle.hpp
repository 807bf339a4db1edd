// Any shuffle of two registers, by the compiler, which finds the instructions for it.
#pragma once

#include <utility>

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

/// The longest runs, of at most `most` lanes, that a shuffle keeps whole and aligned.
constexpr int shuffle_grain(const Indices& indices, int width, int most) {
  for (int grain = 1; grain < most; grain *= 2) {
    for (int i = 0; i < width; i += 2 * grain) {
      if (indices.from[i] % (2 * grain) != 0 || indices.from[i + grain] != indices.from[i] + grain)
        return grain;
    }
  }
  return most;
}

NTT_KERNEL_BEGIN

template <int Grain, class Run, Indices Picks, class Reg, int... Place>
Reg shuffled_runs(const Reg& a, const Reg& b, std::integer_sequence<int, Place...> /*places*/) {
  using Runs = Vector<Run, sizeof...(Place)>;
  return NTT_BIT_CAST(Reg, NTT_SHUFFLE_VECTORS(NTT_BIT_CAST(Runs, a), NTT_BIT_CAST(Runs, b),
                                               (Picks.from[Place * Grain] / Grain)...));
}

/// The registers hold words of T's size.
template <class T, Indices Picks, class Reg>
Reg shuffled(const Reg& a, const Reg& b) {
  constexpr int bytes = sizeof(T);
  constexpr int width = int{sizeof(Reg)} / bytes;
  constexpr int grain = shuffle_grain(Picks, width, 8 / bytes);
  return shuffled_runs<grain, Unsigned<8 * grain * bytes>, Picks>(
      a, b, std::make_integer_sequence<int, width / grain>{});
}

NTT_KERNEL_END
NTT_DETAIL_END
