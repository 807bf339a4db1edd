// mlkem-native's steps on AArch64, in assembly or else in C. They keep the standard's order. Its additions
// are plain C, so vector ones stand in.
#pragma once

#include <arm_neon.h>

#include <cstdint>
#include <stdexcept>

extern "C" {
void mlkem_ntt_aarch64_asm(int16_t* a, const int16_t* early, const int16_t* late);
void mlkem_intt_aarch64_asm(int16_t* a, const int16_t* early, const int16_t* late);
void mlkem_poly_reduce_aarch64_asm(int16_t* a);
void mlkem_poly_tomont_aarch64_asm(int16_t* a);
void mlkem_poly_mulcache_compute_aarch64_asm(int16_t* cache, const int16_t* b, const int16_t* zetas,
                                             const int16_t* quotients);
void mlkem_polyvec_basemul_acc_montgomery_cached_k3_aarch64_asm(int16_t* out, const int16_t* a,
                                                                const int16_t* b, const int16_t* cache);
void mlkem_poly_tobytes_aarch64_asm(uint8_t* out, const int16_t* a);
uint64_t mlkem_rej_uniform_aarch64_asm(int16_t* a, const uint8_t* stream, unsigned size,
                                       const uint8_t* table);
void mlkem_poly_cbd2(int16_t* a, const uint8_t* in);
void mlkem_poly_frombytes(int16_t* a, const uint8_t* in);
void mlkem_poly_frommsg(int16_t* a, const uint8_t* in);
void mlkem_poly_decompress_d10(int16_t* a, const uint8_t* in);
void mlkem_poly_decompress_d4(int16_t* a, const uint8_t* in);
void mlkem_poly_tomsg(uint8_t* out, const int16_t* a);
void mlkem_poly_compress_d10(uint8_t* out, const int16_t* a);
void mlkem_poly_compress_d4(uint8_t* out, const int16_t* a);
extern const uint8_t mlkem_rej_uniform_table[];
extern const int16_t mlkem_aarch64_ntt_zetas_layer12345[], mlkem_aarch64_ntt_zetas_layer67[];
extern const int16_t mlkem_aarch64_invntt_zetas_layer12345[], mlkem_aarch64_invntt_zetas_layer67[];
extern const int16_t mlkem_aarch64_zetas_mulcache_native[], mlkem_aarch64_zetas_mulcache_twisted_native[];
}

struct Neon {
  static void forward(int16_t* a) {
    mlkem_ntt_aarch64_asm(a, mlkem_aarch64_ntt_zetas_layer12345, mlkem_aarch64_ntt_zetas_layer67);
  }
  static void inverse(int16_t* a) {
    mlkem_intt_aarch64_asm(a, mlkem_aarch64_invntt_zetas_layer12345, mlkem_aarch64_invntt_zetas_layer67);
  }
  static void fill_cache(int16_t* cache, const int16_t* b) {
    mlkem_poly_mulcache_compute_aarch64_asm(cache, b, mlkem_aarch64_zetas_mulcache_native,
                                            mlkem_aarch64_zetas_mulcache_twisted_native);
  }
  static constexpr auto dot = mlkem_polyvec_basemul_acc_montgomery_cached_k3_aarch64_asm;
  static constexpr auto reduce = mlkem_poly_reduce_aarch64_asm;
  static constexpr auto to_montgomery = mlkem_poly_tomont_aarch64_asm;
  static constexpr auto binomial = mlkem_poly_cbd2;
  static constexpr auto pack = mlkem_poly_tobytes_aarch64_asm;
  static constexpr auto unpack = mlkem_poly_frombytes;
  static constexpr auto from_message = mlkem_poly_frommsg;
  static constexpr auto to_message = mlkem_poly_tomsg;
  static constexpr auto compress10 = mlkem_poly_compress_d10;
  static constexpr auto compress4 = mlkem_poly_compress_d4;
  static constexpr auto decompress10 = mlkem_poly_decompress_d10;
  static constexpr auto decompress4 = mlkem_poly_decompress_d4;

  static void sample_matrix(int16_t (*a)[256], const auto& operands) {
    for (const auto& stream : operands.streams) {
      if (mlkem_rej_uniform_aarch64_asm(*a++, stream.data(), 504, mlkem_rej_uniform_table) != 256)
        throw std::runtime_error("a stream is too short");
    }
  }
  static void reorder(int16_t*) {}
  static void add(int16_t* out, const int16_t* a, const int16_t* b) {
    for (int i = 0; i < 256; i += 8) vst1q_s16(out + i, vaddq_s16(vld1q_s16(a + i), vld1q_s16(b + i)));
  }
  static void subtract(int16_t* out, const int16_t* a, const int16_t* b) {
    for (int i = 0; i < 256; i += 8) vst1q_s16(out + i, vsubq_s16(vld1q_s16(a + i), vld1q_s16(b + i)));
  }
};
