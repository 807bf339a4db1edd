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

// A step is Steps::run<code, argument, place>(arithmetic, x, y, source, target, twiddle). Its place is 0 unless it
// is unique, so that alike steps share a function. Between steps a register is a `Bare`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define NTT_STRAIGHT_LINE(ATTRIBUTES, Bare, member)                                                          \
  template <class Steps, int Code, std::uint64_t Argument, int Place, class Math, class Source, class Target, \
            class Word>                                                                                      \
  ATTRIBUTES static Bare step(const Math& math, Bare x, Bare y, const Source* source, Target* target,        \
                              const Word* twiddle) {                                                         \
    return Steps::template run<Code, Argument, Place>(math, x, y, source, target, twiddle) member;           \
  }                                                                                                          \
  template <class Steps, class Math, class Source, class Target, class Word, int... Place,                   \
            std::uint64_t... Step, std::uint64_t... Argument>                                                \
  ATTRIBUTES static void run(const Math& math, const Source* source, Target* target, std::ptrdiff_t stride,  \
                             const Word* twiddles, std::integer_sequence<int, Place...>, StepList<Step...>,   \
                             StepList<Argument...>) {                                                         \
    Bare results[sizeof...(Step)];                                                                           \
    results[0] = Math::Vec::splat(0) member; /* for the operands that a load lacks */                        \
    [[maybe_unused]] const bool in_order[] = {                                                               \
        (results[Place] = step<Steps, int{Step & 127}, Argument, (Step & 128) != 0 ? Place : 0>(             \
             math, results[Step >> 8 & 4095], results[Step >> 20 & 4095],                                    \
             (Step & 127) == Steps::load ? source + std::ptrdiff_t{Step >> 32} * stride : nullptr,           \
             (Step & 127) == Steps::store ? target + std::ptrdiff_t{Step >> 32} * stride : nullptr,          \
             (Step & 127) == Steps::multiply ? twiddles + (Step >> 32) : nullptr),                           \
         true)...};                                                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

NTT_KERNEL_BEGIN

/// A register that needs a target attribute specialises this, where NTT_FLATTEN_EARLY says that it pays.
template <class Reg>
struct StraightLine {
  NTT_STRAIGHT_LINE(NTT_FLATTEN, Reg, )
};

NTT_KERNEL_END
NTT_DETAIL_END
