// The third-party kernels that crate/build links; x86-64 with AVX2. Unless a comment says otherwise, a
// buffer is aligned to 32 bytes, transforms work in place, and results are right modulo q but unreduced.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

// PQClean's ML-KEM, on 256 values. basemul leaves a factor 2^-16 that invntt cancels, and wants one
// operand reduced. The portable poly_ntt includes its reduction.
void PQCLEAN_MLKEM768_AVX2_ntt_avx(int16_t* r, const int16_t* qdata);
void PQCLEAN_MLKEM768_AVX2_invntt_avx(int16_t* r, const int16_t* qdata);
void PQCLEAN_MLKEM768_AVX2_basemul_avx(int16_t* r, const int16_t* a, const int16_t* b, const int16_t* qdata);
void PQCLEAN_MLKEM768_AVX2_reduce_avx(int16_t* r, const int16_t* qdata);
void PQCLEAN_MLKEM768_AVX2_poly_add(int16_t* r, const int16_t* a, const int16_t* b);
void PQCLEAN_MLKEM768_AVX2_poly_sub(int16_t* r, const int16_t* a, const int16_t* b);
void PQCLEAN_MLKEM768_AVX2_poly_cbd_eta2(int16_t* r, const uint8_t* bytes);
void PQCLEAN_MLKEM768_AVX2_poly_frommsg(int16_t* r, const uint8_t* message);
void PQCLEAN_MLKEM768_AVX2_poly_tomsg(uint8_t* message, const int16_t* a);
unsigned PQCLEAN_MLKEM768_AVX2_rej_uniform_avx(int16_t* r, const uint8_t* three_blocks);
extern const int16_t PQCLEAN_MLKEM768_AVX2_qdata[640];
void PQCLEAN_MLKEM768_CLEAN_poly_ntt(int16_t* r);
void PQCLEAN_MLKEM768_CLEAN_poly_invntt_tomont(int16_t* r);
void PQCLEAN_MLKEM768_CLEAN_poly_basemul_montgomery(int16_t* r, const int16_t* a, const int16_t* b);
void PQCLEAN_MLKEM768_CLEAN_poly_reduce(int16_t* r);

// mlkem-native. a and b hold three polynomials, |a| <= 4096, and the cache 128 values for each of b's.
// nttunpack goes from the standard's order to the peer's, and tomont multiplies by 2^16.
void mlkem_ntt_avx2_asm(int16_t* r, const int16_t* qdata);
void mlkem_invntt_avx2_asm(int16_t* r, const int16_t* qdata);
void mlkem_nttunpack_avx2_asm(int16_t* r);
void mlkem_tomont_avx2_asm(int16_t* r);
void mlkem_reduce_avx2_asm(int16_t* r);
void mlkem_poly_mulcache_compute_avx2_asm(int16_t* cache, const int16_t* b, const int16_t* qdata);
void mlkem_polyvec_basemul_acc_montgomery_cached_k3_avx2_asm(int16_t* r, const int16_t* a, const int16_t* b,
                                                             const int16_t* cache);
void mlkem_ntttobytes_avx2_asm(uint8_t* bytes, const int16_t* a);
void mlkem_nttfrombytes_avx2_asm(int16_t* r, const uint8_t* bytes);
void mlkem_poly_compress_d10_avx2_asm(uint8_t* bytes, const int16_t* a, const uint8_t* data);
void mlkem_poly_compress_d4_avx2_asm(uint8_t* bytes, const int16_t* a, const uint8_t* data);
void mlkem_poly_decompress_d10_avx2_asm(int16_t* r, const uint8_t* bytes, const uint8_t* data);
void mlkem_poly_decompress_d4_avx2_asm(int16_t* r, const uint8_t* bytes, const uint8_t* data);
extern const uint8_t mlkem_compress_d10_data[], mlkem_compress_d4_data[];
extern const uint8_t mlkem_decompress_d10_data[], mlkem_decompress_d4_data[];
extern const int16_t mlkem_qdata[624];

// PQClean's ML-DSA, on 256 values. pointwise leaves a factor 2^-32 that invntt cancels.
void PQCLEAN_MLDSA65_AVX2_ntt_avx(int32_t* a, const int32_t* qdata);
void PQCLEAN_MLDSA65_AVX2_invntt_avx(int32_t* a, const int32_t* qdata);
void PQCLEAN_MLDSA65_AVX2_pointwise_avx(int32_t* c, const int32_t* a, const int32_t* b, const int32_t* qdata);
extern const int32_t PQCLEAN_MLDSA65_AVX2_qdata[624];
void PQCLEAN_MLDSA65_CLEAN_ntt(int32_t* a);
void PQCLEAN_MLDSA65_CLEAN_invntt_tomont(int32_t* a);
void PQCLEAN_MLDSA65_CLEAN_poly_pointwise_montgomery(int32_t* c, const int32_t* a, const int32_t* b);

// Its steps on whole polynomials. caddq lifts (-q, q) to [0, q), which the rounding steps want. chknorm wants
// reduced input, and returns 0 if all of it is below the bound. make_hint lists the ones, and counts them.
void PQCLEAN_MLDSA65_AVX2_poly_ntt(int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_invntt_tomont(int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_nttunpack(int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_reduce(int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_caddq(int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_shiftl(int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_add(int32_t* c, const int32_t* a, const int32_t* b);
void PQCLEAN_MLDSA65_AVX2_poly_sub(int32_t* c, const int32_t* a, const int32_t* b);
void PQCLEAN_MLDSA65_AVX2_poly_pointwise_montgomery(int32_t* c, const int32_t* a, const int32_t* b);
void PQCLEAN_MLDSA65_AVX2_polyvecl_pointwise_acc_montgomery(int32_t* c, const int32_t* a, const int32_t* b);
void PQCLEAN_MLDSA65_AVX2_poly_power2round(int32_t* high, int32_t* low, const int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_decompose(int32_t* high, int32_t* low, const int32_t* a);
void PQCLEAN_MLDSA65_AVX2_poly_use_hint(int32_t* high, const int32_t* a, const int32_t* hint);
unsigned PQCLEAN_MLDSA65_AVX2_poly_make_hint(uint8_t* places, const int32_t* low, const int32_t* high);
int PQCLEAN_MLDSA65_AVX2_poly_chknorm(const int32_t* a, int32_t bound);

// mldsa-native. a and b hold five polynomials.
void mldsa_ntt_avx2_asm(int32_t* r, const int32_t* qdata);
void mldsa_invntt_avx2_asm(int32_t* r, const int32_t* qdata);
void mldsa_pointwise_acc_l5_avx2_asm(int32_t* c, const int32_t* a, const int32_t* b, const int32_t* qdata);
extern const int32_t mldsa_qdata[624];

// PQClean's Saber, by Toom-Cook; only the low 13 bits of a result count. The matrix is stored by rows,
// and the secret is taken evaluated, at 1024 values a polynomial.
using SaberEvaluate = void(uint16_t* evaluated, const uint16_t* s);
using SaberMatvec = void(uint16_t* c, const uint16_t* matrix, const uint16_t* evaluated, int transpose);
using SaberDot = void(uint16_t* c, const uint16_t* b, const uint16_t* evaluated);
SaberEvaluate PQCLEAN_LIGHTSABER_AVX2_toom4_eval, PQCLEAN_SABER_AVX2_toom4_eval,
    PQCLEAN_FIRESABER_AVX2_toom4_eval;
SaberMatvec PQCLEAN_LIGHTSABER_AVX2_MatrixVectorMul, PQCLEAN_SABER_AVX2_MatrixVectorMul,
    PQCLEAN_FIRESABER_AVX2_MatrixVectorMul;
SaberDot PQCLEAN_LIGHTSABER_AVX2_InnerProd, PQCLEAN_SABER_AVX2_InnerProd, PQCLEAN_FIRESABER_AVX2_InnerProd;

// PQClean's NTRU, by Toom-Cook. Buffers are padded with zeros to a multiple of 32 values.
using NtruProduct = void(uint16_t* r, const uint16_t* a, const uint16_t* b);
NtruProduct PQCLEAN_NTRUHPS2048509_AVX2_poly_Rq_mul, PQCLEAN_NTRUHPS2048677_AVX2_poly_Rq_mul,
    PQCLEAN_NTRUHRSS701_AVX2_poly_Rq_mul, PQCLEAN_NTRUHPS4096821_AVX2_poly_Rq_mul;

// fn-dsa, for q = 12289. to_int maps [0, q) to its internal range and to_ext maps back; mul is a *= b.
void fndsa_to_int(uint32_t logn, uint16_t* a);
void fndsa_to_ext(uint32_t logn, uint16_t* a);
void fndsa_ntt(uint32_t logn, uint16_t* a);
void fndsa_intt(uint32_t logn, uint16_t* a);
void fndsa_mul(uint32_t logn, uint16_t* a, const uint16_t* b);

// Longa and Naehrig's AVX2 assembly, as liboqs held it. The inverse's two constants cancel K-RED's powers
// of 3.
void oqs_rlwe_msrln16_NTT_CT_std2rev_12289_asm(int32_t* a, const int32_t* twiddles, unsigned n);
void oqs_rlwe_msrln16_INTT_GS_rev2std_12289_asm(int32_t* a, const int32_t* twiddles, int32_t last_twiddle,
                                                int32_t scale, unsigned n);
void oqs_rlwe_msrln16_pmul_asm(int32_t* a, int32_t* b, int32_t* product, unsigned n);
void oqs_rlwe_msrln16_two_reduce12289_asm(int32_t* a, unsigned n);
extern const int32_t psi_rev_ntt1024_12289[1024], omegainv_rev_ntt1024_12289[1024];
extern const int32_t omegainv7N_rev_ntt1024_12289, Ninv8_ntt1024_12289;
// NTRU Prime: c = a b modulo 4591 and x^761 - x - 1, centred, for b in {-1, 0, 1}.
int PQCLEAN_SNTRUP761_AVX2_crypto_core_multsntrup761(int16_t* c, const int16_t* a, const int8_t* b);

// tfhe-ntt, on n words in [0, q). _new returns null for a ring that it cannot do.
#define TFHE_PLAN(name, Word)                                                               \
  void* name##_new(size_t n, Word q);                                                       \
  void name##_free(void* plan);                                                             \
  void name##_fwd(const void* plan, Word a[]);                                              \
  void name##_inv(const void* plan, Word a[]);                                              \
  void name##_normalize(const void* plan, Word a[]);                                        \
  void name##_mul_accumulate(const void* plan, Word sum[], const Word a[], const Word b[]); \
  void name##_mul_assign_normalize(const void* plan, Word a[], const Word b[]);
TFHE_PLAN(tfhe32, uint32_t)
TFHE_PLAN(tfhe64, uint64_t)
#undef TFHE_PLAN

}  // extern "C"
