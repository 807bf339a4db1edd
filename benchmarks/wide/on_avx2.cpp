#define NTT_NO_AVX512
#include "on_avx2.hpp"

#include "convolution.hpp"

bench::Loop bench::wide::convolution_on_avx2() { return convolution<998244353>(); }
