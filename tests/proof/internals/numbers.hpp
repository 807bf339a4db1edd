// Wide integers for the tests of what the proof trusts.
#pragma once

#include <ntt/math/range.hpp>
#include <string>
#include <vector>

#include "support/inputs.hpp"

namespace internals {

using namespace ntt::detail;
using support::Random;

inline std::string text(Int x) {
  if (x < 0) return std::string("-").append(text(-x));
  return (x >= 10 ? text(x / 10) : std::string()) + static_cast<char>('0' + static_cast<int>(x % 10));
}

inline Int modulo(Int x, Int q) { return (x % q + q) % q; }

/// The members of a range near its ends, near zero and near the powers of two, then some seeded ones.
inline std::vector<Int> samples(const Range& range, int seeded, Random& random, int stride = 1) {
  std::vector<Int> numbers;
  const auto around = [&](Int centre) {
    for (const Int x : {centre - 1, centre, centre + 1}) {
      if (range.contains({x, x})) numbers.push_back(x);
    }
  };
  for (const Int centre : {range.lo, Int{0}, range.hi}) around(centre);
  for (int bit = stride - 1; bit < bit_length(range.magnitude()); bit += stride) {
    around(power_of_two(bit));
    around(-power_of_two(bit));
  }
  for (int i = 0; i < seeded; ++i) {
    const Int any = Int{random.next() >> 1} << 64 | random.next();
    const Int x = range.lo + any % (range.hi - range.lo + 1);
    numbers.push_back(i % 2 == 0 ? x : x >> random.below(32));
  }
  return numbers;
}

inline std::vector<Int> members(const Range& range) {
  std::vector<Int> numbers;
  for (Int x = range.lo; x <= range.hi; ++x) numbers.push_back(x);
  return numbers;
}

}  // namespace internals
