// mlkem-native's AVX2 kernels. Its additions are plain C, so PQClean's AVX2 ones stand in.
#pragma once

#include "symbols.hpp"

namespace bench::kem::native {

struct Avx2 {
  static void forward(int16_t* a) { mlkem_ntt_avx2_asm(a, mlkem_qdata); }
  static void inverse(int16_t* a) { mlkem_invntt_avx2_asm(a, mlkem_qdata); }
  static void fill_cache(int16_t* cache, const int16_t* b) {
    mlkem_poly_mulcache_compute_avx2_asm(cache, b, mlkem_qdata);
  }
  static constexpr auto dot = mlkem_polyvec_basemul_acc_montgomery_cached_k3_avx2_asm;
  static constexpr auto reorder = mlkem_nttunpack_avx2_asm;
  static constexpr auto reduce = mlkem_reduce_avx2_asm;
  static constexpr auto to_montgomery = mlkem_tomont_avx2_asm;
  static constexpr auto add = PQCLEAN_MLKEM768_AVX2_poly_add;
  static constexpr auto subtract = PQCLEAN_MLKEM768_AVX2_poly_sub;
};

}  // namespace bench::kem::native
