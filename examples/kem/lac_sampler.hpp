// LAC's ternary polynomials of fixed weight. No branch or address depends on the seed.
//
// The scheme shuffles the places 0 to N - 1: step i swaps place i with its *partner*, the next random word
// that is not below i. The first Weight / 2 places then name the ones, and the next as many the minus ones.
#pragma once

#include "toolbox.hpp"

namespace kem {

/// It draws `Words` random words. The chance that they run out is below 2^-120; the authors' code would then
/// draw more.
template <class Ternary, std::size_t N, std::size_t Weight, std::size_t Words>
class LacSampler {
 public:
  using Positions = std::array<std::uint16_t, Weight>;  // of the ones, then of the minus ones

  /// It makes the swaps in reverse on sets of places, which is quicker than finding each position.
  static Ternary ternary(View seed) {
    const Positions partners = partners_of(seed);
    Set negative{};
    for (std::uint32_t step = Weight; step-- > Weight / 2;) swap_in<true>(negative, step, partners[step]);
    Set nonzero = negative;
    for (std::uint32_t step = Weight / 2; step-- > 0;) {
      swap_in<true>(nonzero, step, partners[step]);
      swap_in<false>(negative, step, partners[step]);
    }
    return from_sets(nonzero, negative);
  }

  /// It follows each partner back through the earlier swaps, two in a word.
  static Positions positions(View seed) {
    constexpr std::uint32_t both = 0x10001, top_bits = 0x8000 * both, nowhere = 0x7fff;
    const Positions partners = partners_of(seed);
    auto pairs = tabulate<Weight / 2>([](std::size_t) { return nowhere * both; });
    for (std::uint32_t step = Weight; step-- > 0;) {
      const std::uint32_t partner = partners[step];
      for (std::uint32_t& pair : std::span(pairs).subspan(step / 2)) {
        const std::uint32_t matches = (top_bits - (pair ^ partner * both)) >> 15 & both;
        pair += matches * (step - partner);
      }
      pairs[step / 2] ^= (nowhere ^ partner) << 16 * (step % 2);
    }
    return tabulate<Weight>(
        [&](std::size_t i) { return static_cast<std::uint16_t>(pairs[i / 2] >> 16 * (i % 2)); });
  }

  static Ternary from_positions(const Positions& positions) {
    Set nonzero{};
    for (const std::uint32_t place : std::span(positions).last(Weight / 2)) assign<true>(nonzero, 0, place);
    const Set negative = nonzero;
    for (const std::uint32_t place : std::span(positions).first(Weight / 2)) assign<true>(nonzero, 0, place);
    return from_sets(nonzero, negative);
  }

 private:
  using Set = std::array<std::uint32_t, N / 32>;
  static_assert(N <= 1024 && Weight % 2 == 0);

  /// Each word that is taken moves down by the number of those rejected before it, one bit of that at a time.
  static Positions partners_of(View seed) {
    const Bytes stream = aes256_ctr(seed, 2 * Words);
    std::uint32_t step = 0;
    auto cells = tabulate<Words>([&](std::size_t i) {
      const std::uint32_t word = (stream[2 * i] | std::uint32_t{stream[2 * i + 1]} << 8) & (N - 1);
      const Mask taken = ~if_less(word, step);
      const std::uint32_t cell = ((static_cast<std::uint32_t>(i) - step) << 16 | (word - step)) & taken;
      step += taken & 1;
      return cell;
    });
    for (std::size_t distance = 1, spare_bits = 15; distance < Words; distance *= 2, --spare_bits) {
      for (std::size_t i = distance; i < Words; ++i) {
        const std::uint32_t moving = cells[i] & if_top_bit(cells[i] << spare_bits);
        cells[i] ^= moving;
        cells[i - distance] |= moving;
      }
    }
    return tabulate<Weight>([&](std::size_t i) { return static_cast<std::uint16_t>(cells[i] + i); });
  }

  static Mask if_top_bit(std::uint32_t x) { return if_negative(static_cast<std::int32_t>(x)); }

  /// Puts a secret place into the set or takes it out, and returns whether it was in. It visits every word
  /// from that of `least` on.
  template <bool Member>
  static Mask assign(Set& set, std::uint32_t least, std::uint32_t place) {
    const std::uint32_t flag = 1U << place % 32;
    std::uint32_t selector = 0x80000000U >> (place / 32 - least / 32) % 32;
    std::uint32_t found = 0;
    for (std::uint32_t& word : std::span(set).subspan(least / 32)) {
      const std::uint32_t hit = flag & if_top_bit(selector);
      found |= word & hit;
      word = Member ? word | hit : word & ~hit;
      selector <<= 1;
    }
    return if_less(0, found);
  }

  /// Swaps the partner with the place `step`, which is not yet in the set, and holds `Member`.
  template <bool Member>
  static void swap_in(Set& set, std::uint32_t step, std::uint32_t partner) {
    const Mask was_member = assign<Member>(set, step, partner);
    set[step / 32] |= was_member & 1U << step % 32;
  }

  static Ternary from_sets(const Set& nonzero, const Set& negative) {
    return Ternary::clamp(tabulate<N>([&](std::size_t i) {
      return static_cast<std::int16_t>((nonzero[i / 32] >> i % 32 & 1) -
                                       2 * (negative[i / 32] >> i % 32 & 1));
    }));
  }
};

}  // namespace kem
