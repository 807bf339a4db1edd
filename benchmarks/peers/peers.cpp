// A peer's product is two forward transforms, the pointwise step and the inverse, in place and with no
// copies. Timed calls feed on their own output, which is fair since no kernel branches on its data.
#include "peers.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>

#include "buffer.hpp"
#include "problem.hpp"
#include "symbols.hpp"
#include "trinomial.hpp"

namespace bench {
namespace {

constexpr support::Shape mlkem{3329, 256}, mldsa{8380417, 256};

enum class Output { separate, first_operand };

/// multiply(c, a, b) computes the problem's rows, into c or over a.
template <class T>
Loop checked(const Problem& problem, Output output, const auto& multiply) {
  const Buffer<T> a(problem.matrix), b(problem.vector);
  const Buffer<T> c = output == Output::separate ? Buffer<T>(problem.matrix.size()) : a;
  multiply(c, a, b);
  const std::size_t n = problem.element(0).size(), rows = problem.matrix.size() / problem.vector.size();
  for (std::size_t row = 0; row < rows; ++row) problem.check<T>(c + row * n, row);
  return repeat([=] { multiply(c, a, b); });
}

void mlkem_reduce(int16_t* a) { PQCLEAN_MLKEM768_AVX2_reduce_avx(a, PQCLEAN_MLKEM768_AVX2_qdata); }

void mlkem_forward(int16_t* a) {
  PQCLEAN_MLKEM768_AVX2_ntt_avx(a, PQCLEAN_MLKEM768_AVX2_qdata);
  mlkem_reduce(a);
}

void mlkem_inverse(int16_t* a) {
  PQCLEAN_MLKEM768_AVX2_invntt_avx(a, PQCLEAN_MLKEM768_AVX2_qdata);
  mlkem_reduce(a);
}

Loop mlkem_product() {
  return checked<int16_t>(Problem(mlkem), Output::separate, [](int16_t* c, int16_t* a, int16_t* b) {
    mlkem_forward(a);
    PQCLEAN_MLKEM768_AVX2_ntt_avx(b, PQCLEAN_MLKEM768_AVX2_qdata);
    PQCLEAN_MLKEM768_AVX2_basemul_avx(c, a, b, PQCLEAN_MLKEM768_AVX2_qdata);
    mlkem_inverse(c);
  });
}

template <void (*Transform)(int16_t*)>
Loop mlkem_transform() {
  mlkem_product();  // checks both transforms
  return repeat([a = Buffer<int16_t>(Problem(mlkem).matrix)] { Transform(a); });
}

Loop mlkem_portable() {
  return checked<int16_t>(Problem(mlkem), Output::separate, [](int16_t* c, int16_t* a, int16_t* b) {
    PQCLEAN_MLKEM768_CLEAN_poly_ntt(a);
    PQCLEAN_MLKEM768_CLEAN_poly_ntt(b);
    PQCLEAN_MLKEM768_CLEAN_poly_basemul_montgomery(c, a, b);
    PQCLEAN_MLKEM768_CLEAN_poly_invntt_tomont(c);
    PQCLEAN_MLKEM768_CLEAN_poly_reduce(c);
  });
}

Loop mlkem_matvec() {
  const Problem problem(mlkem, {.rows = 3, .columns = 3});
  const Buffer<int16_t> matrix(problem.matrix), cache(3 * 128);
  for (int i = 0; i < 9; ++i) {
    mlkem_ntt_avx2_asm(matrix + 256 * i, mlkem_qdata);
    mlkem_reduce_avx2_asm(matrix + 256 * i);
  }
  return checked<int16_t>(problem, Output::separate, [=](int16_t* c, int16_t*, int16_t* s) {
    for (int i = 0; i < 3; ++i) {
      mlkem_ntt_avx2_asm(s + 256 * i, mlkem_qdata);
      mlkem_poly_mulcache_compute_avx2_asm(cache + 128 * i, s + 256 * i, mlkem_qdata);
    }
    for (int i = 0; i < 3; ++i) {
      mlkem_polyvec_basemul_acc_montgomery_cached_k3_avx2_asm(c + 256 * i, matrix + 3 * 256 * i, s, cache);
      mlkem_invntt_avx2_asm(c + 256 * i, mlkem_qdata);
    }
  });
}

Loop mldsa_product() {
  return checked<int32_t>(Problem(mldsa), Output::separate, [](int32_t* c, int32_t* a, int32_t* b) {
    PQCLEAN_MLDSA65_AVX2_ntt_avx(a, PQCLEAN_MLDSA65_AVX2_qdata);
    PQCLEAN_MLDSA65_AVX2_ntt_avx(b, PQCLEAN_MLDSA65_AVX2_qdata);
    PQCLEAN_MLDSA65_AVX2_pointwise_avx(c, a, b, PQCLEAN_MLDSA65_AVX2_qdata);
    PQCLEAN_MLDSA65_AVX2_invntt_avx(c, PQCLEAN_MLDSA65_AVX2_qdata);
  });
}

Loop mldsa_portable() {
  return checked<int32_t>(Problem(mldsa), Output::separate, [](int32_t* c, int32_t* a, int32_t* b) {
    PQCLEAN_MLDSA65_CLEAN_ntt(a);
    PQCLEAN_MLDSA65_CLEAN_ntt(b);
    PQCLEAN_MLDSA65_CLEAN_poly_pointwise_montgomery(c, a, b);
    PQCLEAN_MLDSA65_CLEAN_invntt_tomont(c);
  });
}

Loop mldsa_matvec() {
  const Problem problem(mldsa, {.rows = 6, .columns = 5});
  const Buffer<int32_t> matrix(problem.matrix);
  for (int i = 0; i < 30; ++i) mldsa_ntt_avx2_asm(matrix + 256 * i, mldsa_qdata);
  return checked<int32_t>(problem, Output::separate, [=](int32_t* c, int32_t*, int32_t* s) {
    for (int i = 0; i < 5; ++i) mldsa_ntt_avx2_asm(s + 256 * i, mldsa_qdata);
    for (int i = 0; i < 6; ++i) {
      mldsa_pointwise_acc_l5_avx2_asm(c + 256 * i, matrix + 5 * 256 * i, s, mldsa_qdata);
      mldsa_invntt_avx2_asm(c + 256 * i, mldsa_qdata);
    }
  });
}

// The timed product stays in fn-dsa's internal range; only the check converts.
Loop fndsa_product() {
  constexpr uint32_t logn = 10;
  const Problem problem({12289, 1 << logn});
  const Buffer<uint16_t> a(problem.matrix), b(problem.vector);
  const auto multiply = [=] {
    fndsa_ntt(logn, a);
    fndsa_ntt(logn, b);
    fndsa_mul(logn, a, b);
    fndsa_intt(logn, a);
  };
  fndsa_to_int(logn, a);
  fndsa_to_int(logn, b);
  multiply();
  fndsa_to_ext(logn, a);
  problem.check<uint16_t>(a);
  fndsa_to_int(logn, a);
  return repeat(multiply);
}

Loop kred_product() {
  constexpr unsigned n = 1024;
  return checked<int32_t>(Problem({12289, n}), Output::separate, [](int32_t* c, int32_t* a, int32_t* b) {
    oqs_rlwe_msrln16_NTT_CT_std2rev_12289_asm(a, psi_rev_ntt1024_12289, n);
    oqs_rlwe_msrln16_NTT_CT_std2rev_12289_asm(b, psi_rev_ntt1024_12289, n);
    oqs_rlwe_msrln16_pmul_asm(a, b, c, n);
    oqs_rlwe_msrln16_INTT_GS_rev2std_12289_asm(c, omegainv_rev_ntt1024_12289, omegainv7N_rev_ntt1024_12289,
                                               Ninv8_ntt1024_12289, n);
    oqs_rlwe_msrln16_two_reduce12289_asm(c, n);
  });
}

// The time includes evaluating the secret, as ours includes transforming it.
template <std::size_t Rank, SaberEvaluate Evaluate, auto Multiply>
Loop saber() {
  constexpr bool is_dot = std::is_same_v<decltype(Multiply), SaberDot*>;
  const Problem problem({8192, 256}, {.rows = is_dot ? 1 : Rank, .columns = Rank, .bound = 7 - Rank});
  const Buffer<uint16_t> evaluated(Rank * 1024);
  return checked<uint16_t>(problem, Output::separate, [=](uint16_t* c, uint16_t* a, uint16_t* s) {
    for (std::size_t i = 0; i < Rank; ++i) Evaluate(evaluated + 1024 * i, s + 256 * i);
    if constexpr (is_dot) {
      Multiply(c, a, evaluated);
    } else {
      Multiply(c, a, evaluated, 0);
    }
  });
}

template <std::uint64_t Q, std::size_t N, NtruProduct Multiply>
Loop ntru() {
  return checked<uint16_t>(Problem({Q, N, true}, {.bound = 1}), Output::separate, Multiply);
}

Loop sntrup761() {
  const TrinomialProblem problem(4591, 761, {1, -1, -1}, 1);
  const Buffer<int16_t> a(problem.matrix), c(761);
  const Buffer<int8_t> b(761);
  for (std::size_t i = 0; i < 761; ++i)
    b[i] = static_cast<int8_t>(problem.vector[i] > 1 ? -1 : problem.vector[i] == 1);
  const auto multiply = [=] { PQCLEAN_SNTRUP761_AVX2_crypto_core_multsntrup761(c, a, b); };
  multiply();
  problem.check_product<int16_t>(c);
  return repeat(multiply);
}

template <class Word, auto New, auto Free, auto Forward, auto Multiply, auto Inverse>
Loop tfhe_with(support::Shape ring) {
  const std::shared_ptr<void> plan(New(ring.n, static_cast<Word>(ring.q)), Free);
  if (!plan) throw std::runtime_error("tfhe-ntt has no plan for this ring");
  return checked<Word>(Problem(ring), Output::first_operand, [plan](Word*, Word* a, Word* b) {
    Forward(plan.get(), a);
    Forward(plan.get(), b);
    Multiply(plan.get(), a, b);
    Inverse(plan.get(), a);
  });
}

template <std::uint64_t Q, std::size_t N>
Loop tfhe() {
  if (Q >> 32 == 0) {
    return tfhe_with<uint32_t, tfhe32_new, tfhe32_free, tfhe32_fwd, tfhe32_mul_assign_normalize, tfhe32_inv>(
        {Q, N});
  }
  return tfhe_with<uint64_t, tfhe64_new, tfhe64_free, tfhe64_fwd, tfhe64_mul_assign_normalize, tfhe64_inv>(
      {Q, N});
}

}  // namespace

Side peer(const std::string& key) {
  const std::string assembly = "PQClean assembly", portable = "PQClean portable C";
  const std::string toom = "PQClean AVX2 Toom-Cook";
  const std::map<std::string, Side> peers{
      {"mlkem/product", {assembly, mlkem_product}},
      {"mlkem/yardstick", {"PQClean's ML-KEM product", mlkem_product}},
      {"mlkem/forward", {assembly, mlkem_transform<mlkem_forward>}},
      {"mlkem/inverse", {assembly, mlkem_transform<mlkem_inverse>}},
      {"mlkem/matvec", {"mlkem-native", mlkem_matvec}},
      {"mlkem/portable", {portable, mlkem_portable}},
      {"mldsa/product", {assembly, mldsa_product}},
      {"mldsa/matvec", {"mldsa-native", mldsa_matvec}},
      {"mldsa/portable", {portable, mldsa_portable}},
      {"newhope/product", {"fn-dsa AVX2", fndsa_product}},
      {"newhope/kred", {"Longa and Naehrig's assembly", kred_product}},
      {"saber/matvec2",
       {toom, saber<2, PQCLEAN_LIGHTSABER_AVX2_toom4_eval, PQCLEAN_LIGHTSABER_AVX2_MatrixVectorMul>}},
      {"saber/matvec3", {toom, saber<3, PQCLEAN_SABER_AVX2_toom4_eval, PQCLEAN_SABER_AVX2_MatrixVectorMul>}},
      {"saber/matvec4",
       {toom, saber<4, PQCLEAN_FIRESABER_AVX2_toom4_eval, PQCLEAN_FIRESABER_AVX2_MatrixVectorMul>}},
      {"saber/dot2", {toom, saber<2, PQCLEAN_LIGHTSABER_AVX2_toom4_eval, PQCLEAN_LIGHTSABER_AVX2_InnerProd>}},
      {"saber/dot3", {toom, saber<3, PQCLEAN_SABER_AVX2_toom4_eval, PQCLEAN_SABER_AVX2_InnerProd>}},
      {"saber/dot4", {toom, saber<4, PQCLEAN_FIRESABER_AVX2_toom4_eval, PQCLEAN_FIRESABER_AVX2_InnerProd>}},
      {"ntru/509", {assembly, ntru<2048, 509, PQCLEAN_NTRUHPS2048509_AVX2_poly_Rq_mul>}},
      {"ntru/677", {assembly, ntru<2048, 677, PQCLEAN_NTRUHPS2048677_AVX2_poly_Rq_mul>}},
      {"ntru/701", {assembly, ntru<8192, 701, PQCLEAN_NTRUHRSS701_AVX2_poly_Rq_mul>}},
      {"ntru/821", {assembly, ntru<4096, 821, PQCLEAN_NTRUHPS4096821_AVX2_poly_Rq_mul>}},
      {"ntru/yardstick", {"PQClean's NTRU 821", ntru<4096, 821, PQCLEAN_NTRUHPS4096821_AVX2_poly_Rq_mul>}},
      {"trinomial/sntrup761", {"PQClean AVX2", sntrup761}},
      {"large/30bit-4096", {"tfhe-ntt", tfhe<prime30, 4096>}},
      {"large/30bit-65536", {"tfhe-ntt", tfhe<prime30, 65536>}},
      {"large/50bit", {"tfhe-ntt", tfhe<prime50, 16384>}},
      {"large/60bit", {"tfhe-ntt", tfhe<prime60, 16384>}},
      {"convolve/yardstick", {"tfhe-ntt mod 998244353", tfhe<998244353, 1 << 20>}},
  };
  return peers.at(key);
}

}  // namespace bench
