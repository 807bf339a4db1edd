// Tries a user's reducer on numbers while the compiler runs, to see that it leaves the factor that it states.
#pragma once

#include <optional>

#include "ntt/math/modular.hpp"
#include "ntt/reduce/linear_form.hpp"

NTT_DETAIL_BEGIN

/// What the recipe makes of the double word t.
constexpr Int evaluate(const Recipe& recipe, Int t) {
  Int results[Recipe::max_steps] = {};
  const auto unwrapped = [&](const Recipe::Step& step) -> Int {
    const Int x = results[step.x], y = results[step.y];
    const auto shift = static_cast<int>(step.argument);
    switch (step.code) {
      case Recipe::constant: return step.argument;
      case Recipe::bits: return t >> shift;
      case Recipe::add: return x + y;
      case Recipe::subtract: return x - y;
      case Recipe::shift_left: return static_cast<std::uint64_t>(x) << shift;
      case Recipe::shift_right: return x >> shift;
      case Recipe::mul_low: return static_cast<std::uint64_t>(x) * static_cast<std::uint64_t>(y);
      case Recipe::mul_high: return scaled_down(x, y, recipe.word.bits);
      default: return static_cast<std::uint64_t>(x) & static_cast<std::uint64_t>(y);
    }
  };
  for (int i = 0; i < recipe.count; ++i)
    results[i] = recipe.wrap(static_cast<std::uint64_t>(unwrapped(recipe.steps[i])));
  return results[recipe.result];
}

/// An input from 0 to `end` whose result is not `factor` times it, modulo q. It tries 0, 1, `end`, and
/// scattered numbers of many lengths, the shortest first.
constexpr std::optional<Int> wrong_residue(const Recipe& recipe, std::uint64_t q, std::uint64_t factor,
                                           Int end) {
  const auto wrong = [&](Int t) {
    return residue_of(evaluate(recipe, t), q) != mul_mod(residue_of(t, q), factor % q, q);
  };
  if (wrong(0)) return 0;
  if (end > 0 && wrong(1)) return 1;
  constexpr int lengths = 16, tries = 3;
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const int length = bit_length(end < 0 ? -end : end);
  std::uint64_t fraction = 0;
  for (int i = lengths * tries; i-- > 0;) {
    fraction += golden_ratio;
    const Int t = scaled_down(end >> (i / tries * length / lengths), fraction, 64);
    if (wrong(t)) return t;
  }
  return wrong(end) ? std::optional<Int>(end) : std::nullopt;
}

NTT_DETAIL_END
