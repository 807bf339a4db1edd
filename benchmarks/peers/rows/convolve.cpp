#include "convolution.hpp"
#include "peers.hpp"

namespace bench {
namespace {

const Rows rows([] {
  const Side yardstick = peer("convolve/yardstick");
  compare("convolve/friendly", {"convolve 2^19 by 2^19 mod 998244353", convolution<998244353>}, yardstick,
          {1.10, 0.85});
  compare("convolve/any", {"convolve 2^19 by 2^19 mod 10^9+7", convolution<1000000007>}, yardstick,
          {3.5, 2.8});
});

}  // namespace
}  // namespace bench
