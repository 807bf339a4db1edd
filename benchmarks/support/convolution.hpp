// Our side of a row that times `convolve`.
#pragma once

#include <ntt/convolve.hpp>
#include <vector>

#include "compare.hpp"
#include "problem.hpp"

namespace bench {

/// 2^19 by 2^19 terms. It is static, since files with and without NTT_NO_AVX512 each need their own.
template <std::uint64_t Q>
static Loop convolution() {
  constexpr std::size_t length = 1 << 19;
  const Problem problem({Q, 2 * length}, {.half_empty = true});
  const std::vector<std::uint32_t> a(problem.matrix.begin(), problem.matrix.begin() + length);
  const std::vector<std::uint32_t> b(problem.vector.begin(), problem.vector.begin() + length);
  auto result = ntt::convolve<Q>(a, b);
  result.resize(2 * length);
  problem.check(result.data());
  return repeat([a, b] { keep(ntt::convolve<Q>(a, b)); });
}

}  // namespace bench
