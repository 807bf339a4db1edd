// What the full width gains over our own AVX2.
#include "convolution.hpp"
#include "on_avx2.hpp"
#include "work.hpp"

namespace bench::wide {
namespace {

template <class... Arch>
using MlDsa = ntt::Ring<8380417, 256, Arch...>;

const Rows rows([] {
  compare("own/convolve", {"convolve 2^19 by 2^19 mod 998244353", convolution<998244353>},
          {"ours on AVX2", convolution_on_avx2}, {0.75});
  compare("own/mldsa", {"ML-DSA product", product<MlDsa<>>},
          {"ours on AVX2", product<MlDsa<ntt::arch::Avx2>>}, {0.85});
});

}  // namespace
}  // namespace bench::wide
