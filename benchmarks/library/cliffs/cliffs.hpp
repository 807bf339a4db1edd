// Tuning must help rings that nobody has benchmarked. Each row here is the time per butterfly of a
// product in a ring that is no scheme's, over that of the nearest benchmarked ring with the same word.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <ntt/ntt.hpp>
#include <string>

#include "work.hpp"

namespace bench {

struct Sample {
  support::Shape ring;
  std::string word;
  Side side;
};

template <class R>
Sample sample() {
  constexpr support::Shape ring = support::shape_of<R>;
  const std::string label =
      "q = " + std::to_string(ring.q) + ", n = " + std::to_string(ring.n) + (ring.cyclic ? ", cyclic" : "");
  const std::string word =
      ntt::plan<R>.reducer == "fma" ? "double" : "int" + std::to_string(ntt::plan<R>.word_bits);
  return {ring, word, product_per_butterfly<R>(label)};
}

void compare_to_nearest(const Sample& ours);

/// A row for the largest prime below 2^Bits that has a complete transform.
template <unsigned Bits, std::size_t N, class... Options>
void sweep() {
  compare_to_nearest(sample<UnwipedRing<ntt::find_prime(Bits, N), N, Options...>>());
}

}  // namespace bench
