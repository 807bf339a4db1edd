// The AVX2 back end, and its instructions on doubles.
#pragma once

#include "ntt/arch/scalar.hpp"
#include "ntt/arch/x86/avx2_model.hpp"

#ifdef NTT_HAS_X86_VECTORS
#include "ntt/arch/doubles.hpp"
#include "ntt/arch/x86/avx2_integers.hpp"
#include "ntt/arch/x86/mxcsr.hpp"
#include "ntt/arch/x86/processor.hpp"
#endif

NTT_DETAIL_BEGIN

#ifdef NTT_HAS_X86_VECTORS
struct Avx2Reals : Avx2Registers<double> {
  NTT_AVX2 static Ymm load(const double* p) { return reg(_mm256_loadu_pd(p)); }
  NTT_AVX2 static void store(double* p, const Ymm& x) { _mm256_storeu_pd(p, real(x)); }
  NTT_AVX2 static Ymm splat(double x) { return reg(_mm256_set1_pd(x)); }

  NTT_AVX2 static Ymm add(const Ymm& a, const Ymm& b) { return exact(real(a) + real(b)); }
  NTT_AVX2 static Ymm subtract(const Ymm& a, const Ymm& b) { return exact(real(a) - real(b)); }
  NTT_AVX2 static Ymm cond_add(const Ymm& x, const Ymm& c) {
    return add(x, reg(_mm256_and_pd(_mm256_cmp_pd(real(x), __m256d{}, _CMP_LT_OQ), real(c))));
  }

 protected:
  NTT_AVX2 static Ymm to_bits(const Ymm& x) { return x; }
  NTT_AVX2 static Ymm from_bits(const Ymm& x) { return x; }
  NTT_AVX2 static Ymm multiply(const Ymm& a, const Ymm& b) { return exact(real(a) * real(b)); }
  NTT_AVX2 static Ymm mul_add(const Ymm& a, const Ymm& b, const Ymm& c) {
    return exact(_mm256_fmadd_pd(real(a), real(b), real(c)));
  }
  NTT_AVX2 static Ymm mul_less(const Ymm& a, const Ymm& b, const Ymm& c) {
    return exact(_mm256_fmsub_pd(real(a), real(b), real(c)));
  }
  NTT_AVX2 static Ymm less_mul(const Ymm& a, const Ymm& b, const Ymm& c) {
    return exact(_mm256_fnmadd_pd(real(a), real(b), real(c)));
  }

 private:
  NTT_AVX2 static __m256d real(const Ymm& x) { return _mm256_castsi256_pd(x.v); }
  NTT_AVX2 static Ymm reg(__m256d x) { return _mm256_castpd_si256(x); }
  NTT_AVX2 static Ymm exact(__m256d x) {
    asm("" : "+x"(x));
    return reg(x);
  }
};

template <>
struct Avx2Vec<double> : Doubles<Avx2Reals, Avx2Vec<std::int64_t>, NearestRounding> {};
#endif

struct Avx2Arch : ScalarArch {
  static constexpr const char* name = "avx2";
  static constexpr bool built = NTT_BIT(NTT_HAS_X86_VECTORS) == 1;
  static constexpr bool certain = NTT_BIT(__AVX2__) + NTT_BIT(__FMA__) == 2;
  static constexpr int scratch_budget = 24576;
  static constexpr VecModel vec_model(WordType word) { return avx2_model(word); }

#ifdef NTT_HAS_X86_VECTORS
  template <class Word>
  using Vec = Avx2Vec<Word>;

  template <class Word>
  using Many = Avx2Vec<Word>;

  /// Without FMA, which would change what a caller's floating-point code computes.
  template <class Loop>
  NTT_TARGET("avx2")
  static void vectorize(const Loop& loop) {
    loop();
  }
  static bool available() { return has_features(x86_avx2); }
  static bool preferred(std::size_t /*bytes*/) { return available(); }
#endif
};

NTT_DETAIL_END
