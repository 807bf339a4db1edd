#include <algorithm>
#include <cmath>
#include <tuple>

#include "cliffs.hpp"
#include "primes.hpp"

namespace bench {
namespace {

// The same word comes first, then the nearest degree and modulus together, in bits.
auto distance(const Sample& a, const Sample& b) {
  const auto apart = [](auto x, auto y) {
    return std::abs(std::log2(static_cast<double>(x) / static_cast<double>(y)));
  };
  return std::tuple(a.word != b.word, apart(a.ring.n, b.ring.n) + apart(a.ring.q, b.ring.q) / 4);
}

}  // namespace

void compare_to_nearest(const Sample& ours) {
  const Sample benchmarked[] = {
      sample<UnwipedRing<3329, 256>>(),      sample<UnwipedRing<12289, 1024>>(),
      sample<UnwipedRing<8380417, 256>>(),   sample<UnwipedRing<prime30, 4096>>(),
      sample<UnwipedRing<prime30, 65536>>(), sample<UnwipedRing<prime50, 16384>>(),
      sample<UnwipedRing<prime60, 16384>>(),
  };
  const Sample* nearest = std::min_element(
      std::begin(benchmarked), std::end(benchmarked),
      [&](const Sample& a, const Sample& b) { return distance(ours, a) < distance(ours, b); });
  compare(ours.word + "/" + std::to_string(ours.ring.q) + "/" + std::to_string(ours.ring.n), ours.side,
          nearest->side, {.goal = 1.3});
}

}  // namespace bench
