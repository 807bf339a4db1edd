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
  NTT_AVX2 static Ymm load(const double* p) { return *reinterpret_cast<const StoredYmm*>(p); }
  NTT_AVX2 static void store(double* p, const Ymm& x) { *reinterpret_cast<StoredYmm*>(p) = x.v; }
  NTT_AVX2 static Ymm splat(double x) { return reg(Reals{x, x, x, x}); }

  NTT_AVX2 static Ymm add(const Ymm& a, const Ymm& b) { return exact(real(a) + real(b)); }
  NTT_AVX2 static Ymm subtract(const Ymm& a, const Ymm& b) { return exact(real(a) - real(b)); }
  NTT_AVX2 static Ymm cond_add(const Ymm& x, const Ymm& c) {
    constexpr int quietly_less = 0x11;
    return add(x, NTT_YMM(cmppd, double, x.v, YmmBits{}, quietly_less) & c.v);
  }

 protected:
  NTT_AVX2 static Ymm to_bits(const Ymm& x) { return x; }
  NTT_AVX2 static Ymm from_bits(const Ymm& x) { return x; }
  NTT_AVX2 static Ymm multiply(const Ymm& a, const Ymm& b) { return exact(real(a) * real(b)); }
  NTT_AVX2 static Ymm mul_add(const Ymm& a, const Ymm& b, const Ymm& c) {
    return exact(NTT_YMM_FMA(real(a), real(b), real(c)));
  }
  NTT_AVX2 static Ymm mul_less(const Ymm& a, const Ymm& b, const Ymm& c) {
    return exact(NTT_YMM_FMA(real(a), real(b), -real(c)));
  }
  NTT_AVX2 static Ymm less_mul(const Ymm& a, const Ymm& b, const Ymm& c) {
    return exact(NTT_YMM_FMA(-real(a), real(b), real(c)));
  }

 private:
  using Reals = Vector<double, 4>;

  NTT_AVX2 static Reals real(const Ymm& x) { return NTT_BIT_CAST(Reals, x.v); }
  NTT_AVX2 static Ymm reg(Reals x) { return NTT_BIT_CAST(YmmBits, x); }
  NTT_AVX2 static Ymm exact(Reals x) {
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
