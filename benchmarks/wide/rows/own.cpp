// What the full width gains over our own AVX2.
#include <cstdio>

#include "convolution.hpp"
#include "on_avx2.hpp"
#include "work.hpp"

namespace bench::wide {
namespace {

template <class Arch>
using MlDsa = UnwipedRing<8380417, 256, Arch>;

const Rows rows([] {
  compare("own/convolve", {"convolve 2^19 by 2^19 mod 998244353", convolution<998244353>},
          {"ours on AVX2", [] { return on_avx2(convolution<998244353>()); }}, {0.75});
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl")) {
    std::fputs("SKIPPED: own/mldsa, since this processor lacks AVX-512\n", stderr);
    return;
  }
  compare("own/mldsa", {"ML-DSA product on Avx512", product<MlDsa<ntt::arch::Avx512>>},
          {"ours on AVX2", product<MlDsa<ntt::arch::Avx2>>}, {0.85});
});

}  // namespace
}  // namespace bench::wide
