// Simd's time over Avx2's, for products from coefficients to coefficients.
#include <cstdio>

#include "sides.hpp"

namespace {

void add_rows(const std::string& set, bool present, const bench::Works& simd, bench::Targets targets) {
  if (!present) {
    std::printf("SKIPPED: this processor lacks %s\n", set.c_str());
    return;
  }
  constexpr bench::Works avx2 = bench::works_on<ntt::arch::Avx2>();
  for (std::size_t i = 0; i < simd.size(); ++i) {
    bench::compare(set + ": " + simd[i].name, {"Simd", simd[i].prepare}, {"Avx2", avx2[i].prepare}, targets);
  }
}

const bench::Rows rows([] {
  __builtin_cpu_init();
  add_rows("AVX2", __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"), bench::simd_for_avx2,
           {.required = 1.15});
  add_rows("AVX-512", __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"),
           bench::simd_for_avx512, {});
});

}  // namespace
