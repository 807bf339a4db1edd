// Expands a list of steps into straight-line code on registers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// One step of a list, in one number. Its result is known by its place, and x and y name earlier results.
constexpr std::uint64_t pack_step(int code, int x, int y, int index, bool is_unique) {
  return static_cast<std::uint64_t>(index) << 32 |
         static_cast<std::uint64_t>(y << 20 | x << 8 | (is_unique ? 128 : 0) | code);
}

template <std::uint64_t... Number>
using StepList = std::integer_sequence<std::uint64_t, Number...>;

// Step s is Steps::run<code, argument, place>(tile, x, y, index). Its place is 0 unless it is unique, so that
// alike steps share a function. Between steps a register is a `Bare`, which `member` takes out of it.
// NOLINTBEGIN(bugprone-macro-parentheses, performance-unnecessary-value-param)
#define NTT_STRAIGHT_LINE(TARGET, Bare, member)                                                    \
  template <int Code, std::uint64_t Argument, int Place>                                           \
  TARGET NTT_FLATTEN static Bare step(const Tile& tile, Bare x, Bare y, int index) {               \
    return Steps::template run<Code, Argument, Place>(tile, x, y, index) member;                   \
  }                                                                                                \
  template <int... Place, std::uint64_t... Step, std::uint64_t... Argument>                        \
  TARGET static void run(Tile tile, std::integer_sequence<int, Place...>, StepList<Step...>,       \
                         StepList<Argument...>) {                                                  \
    Bare results[sizeof...(Step)];                                                                 \
    results[0] = Tile::Vec::splat(0) member; /* for the operands that a load lacks */              \
    [[maybe_unused]] const bool in_order[] = {                                                     \
        (results[Place] = step < int{Step & 127}, Argument,                                        \
         (Step & 128) != 0                                                                         \
             ? Place                                                                               \
             : 0 > (tile, results[Step >> 8 & 4095], results[Step >> 20 & 4095], int{Step >> 32}), \
         true)...};                                                                                \
  }
// NOLINTEND(bugprone-macro-parentheses, performance-unnecessary-value-param)

NTT_KERNEL_BEGIN

/// A register that needs a target attribute specialises this, where NTT_FLATTEN_EARLY says that it pays.
template <class Reg, class Steps, class Tile>
struct StraightLine {
  NTT_STRAIGHT_LINE(, Reg, )
};

NTT_KERNEL_END
NTT_DETAIL_END
