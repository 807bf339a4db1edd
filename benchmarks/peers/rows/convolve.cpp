#include <ntt/convolve.hpp>
#include <vector>

#include "peers.hpp"
#include "problem.hpp"

namespace bench {
namespace {

template <std::uint64_t Q>
Loop convolution() {
  constexpr std::size_t length = 1 << 19;
  const Problem problem({Q, 2 * length}, {.half_empty = true});
  const std::vector<std::uint32_t> a(problem.matrix.begin(), problem.matrix.begin() + length);
  const std::vector<std::uint32_t> b(problem.vector.begin(), problem.vector.begin() + length);
  auto result = ntt::convolve<Q>(a, b);
  result.resize(2 * length);
  problem.check(result.data());
  return repeat([a, b] { keep(ntt::convolve<Q>(a, b)); });
}

const Rows rows([] {
  const Side yardstick = peer("convolve/yardstick");
  compare("convolve/friendly", {"convolve 2^19 by 2^19 mod 998244353", convolution<998244353>}, yardstick,
          {1.10, 0.85});
  compare("convolve/any", {"convolve 2^19 by 2^19 mod 10^9+7", convolution<1000000007>}, yardstick,
          {3.5, 2.8});
});

}  // namespace
}  // namespace bench
