// Which cyclic products make up some terms of a plain convolution.
#pragma once

#include <bit>

#include "ntt/dynamic/schoolbook.hpp"

NTT_DETAIL_BEGIN

/// Some terms of the product of two operands. No term of an operand lies past those or is too early to reach
/// them.
struct ConvolutionSpec {
  std::size_t longer;
  std::size_t shorter;
  std::size_t first = 0;
  std::size_t count = longer + shorter - 1;

  [[nodiscard]] constexpr std::size_t total() const { return longer + shorter - 1; }
  /// The shortest cyclic product in which nothing wraps onto those terms.
  [[nodiscard]] constexpr std::size_t unwrapped_length() const {
    return larger(total() - first, first + count);
  }
};

/// One way to convolve. Its cost is in butterflies.
struct ConvolutionPlan {
  std::size_t length = 0;   ///< of the cyclic product; 0 for schoolbook
  std::size_t wrapped = 0;  ///< terms that pass that length, and land on the first ones
  std::uint64_t cost = 0;
};

/// Weighs schoolbook, at this cost for a term, against one product that holds every term, a shorter one that
/// is corrected where it wraps, and overlap-save in blocks of every size.
constexpr ConvolutionPlan plan_convolution(const ConvolutionSpec& spec, unsigned term_cost = 2) {
  constexpr std::uint64_t call_cost = 512;
  constexpr std::size_t shortest_length = 64;
  ConvolutionPlan best;
  if (spec.shorter <= most_schoolbook_terms)
    best.cost = std::uint64_t{term_cost} * spec.count * spec.shorter + call_cost;
  if (spec.shorter * term_cost <= 24) return best;  // no block can do better
  for (std::size_t length = larger(std::bit_ceil(spec.shorter), shortest_length);; length *= 2) {
    const auto consider = [&](std::size_t wrapped, std::uint64_t products, std::uint64_t correction) {
      const std::uint64_t transform =
          std::uint64_t{length} * static_cast<unsigned>(std::countr_zero(length)) + call_cost;
      const std::uint64_t cost = (1 + 2 * products) * transform + correction;
      if (best.cost == 0 || cost < best.cost) best = {length, wrapped, cost};
    };
    if (length >= spec.unwrapped_length()) {
      consider(0, 1, 0);
      return best;
    }
    const std::size_t step = length - spec.shorter + 1;
    consider(0, (spec.count + step - 1) / step, 0);
    const std::size_t wrapped = spec.total() - length;
    if (spec.first == 0 && spec.count >= length && spec.longer <= length && 2 * wrapped <= length)
      consider(wrapped, 1, plan_convolution({wrapped, wrapped, 0, wrapped}, term_cost).cost);
  }
}

NTT_DETAIL_END
