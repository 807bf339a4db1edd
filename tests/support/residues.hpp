// The reference arithmetic and inputs on std::vector, for tests that have a heap.
#pragma once

#include <cstdint>
#include <vector>

#include "support/inputs.hpp"
#include "support/schoolbook.hpp"

namespace support {

using Residues = std::vector<std::uint64_t>;

/// Any integers, reduced into [0, q).
template <class Range>
Residues residues(const Range& numbers, std::uint64_t q) {
  Residues out;
  for (const auto number : numbers) out.push_back(residue(number, q));
  return out;
}

/// A copy with no reduction, so that a comparison also catches a result outside [0, q).
template <class Range>
Residues widen(const Range& numbers) {
  Residues out;
  for (const auto number : numbers) out.push_back(static_cast<std::uint64_t>(number));
  return out;
}

inline Residues operand(Shape ring, Pattern pattern, Random& random) {
  Residues out(ring.n);
  fill(out, pattern, ring.q, random);
  return out;
}

inline Residues small_operand(Shape ring, Pattern pattern, std::uint64_t bound, Random& random) {
  Residues out(ring.n);
  fill_small(out, pattern, ring.q, bound, random);
  return out;
}

inline Residues schoolbook(Shape ring, const Residues& a, const Residues& b) {
  Residues out(ring.n);
  schoolbook(ring, out, a, b);
  return out;
}

}  // namespace support
