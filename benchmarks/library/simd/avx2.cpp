#include "sides.hpp"

constinit const bench::Works bench::simd_for_avx2 = works_on<ntt::arch::Simd>();
