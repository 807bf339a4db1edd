// The AVX2 back end, and its lane of doubles.
#pragma once

#include "ntt/arch/avx2_integers.hpp"
#include "ntt/arch/scalar.hpp"

NTT_DETAIL_BEGIN

#ifdef __x86_64__
/// Integers in doubles. The barriers keep the steps exact under -ffast-math.
template <>
struct Avx2Lane<double> : Avx2Registers<double> {
  /// Runs under round-to-nearest with traps off, whatever the caller has set, and leaves no flag raised.
  /// Raising `inexact` takes time, and whether a kernel raises it depends on the values; so it starts raised.
  template <class Kernel, class... Arguments>
  static void run(Kernel kernel, Arguments... arguments) {
    const unsigned saved = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_EXCEPT_INEXACT);
    Avx2Registers::run(kernel, arguments...);
    _mm_setcsr(saved);
  }

  template <class Stored>
  NTT_AVX2 static Ymm load(const Stored* p) {
    if constexpr (std::is_floating_point_v<Stored>) {
      return reg(_mm256_loadu_pd(p));
    } else {
      return subtract(pin(Integers::add(Integers::load(p), shifter())), shifter());
    }
  }
  template <class Stored>
  NTT_AVX2 static void store(Stored* p, const Ymm& x) {
    if constexpr (std::is_floating_point_v<Stored>) {
      _mm256_storeu_pd(p, real(x));
    } else {
      Integers::store(p, Integers::subtract(add(pin(x), shifter()), shifter()));
    }
  }
  NTT_AVX2 static Ymm splat(double x) { return reg(_mm256_set1_pd(x)); }
  NTT_AVX2 static Ymm broadcast(const double* p) { return splat(*p); }

  NTT_AVX2 static Ymm add(const Ymm& a, const Ymm& b) { return exact(real(a) + real(b)); }
  NTT_AVX2 static Ymm subtract(const Ymm& a, const Ymm& b) { return exact(real(a) - real(b)); }
  NTT_AVX2 static Ymm fold_up(const Ymm& x, const Ymm& c) {
    return add(x, reg(_mm256_and_pd(_mm256_cmp_pd(real(x), __m256d{}, _CMP_LT_OQ), real(c))));
  }
  NTT_AVX2 static Ymm fold_down(const Ymm& x, const Ymm& c) { return fold_up(subtract(x, c), c); }

  /// The rounded product, and exactly what rounding lost.
  NTT_AVX2 static Halves<Ymm> mul_wide(const Ymm& a, const Ymm& b) {
    const Ymm high = exact(real(a) * real(b));
    return {exact(_mm256_fmsub_pd(real(a), real(b), real(high))), high};
  }
  /// x - round(x reciprocal) q, where that quotient is below 2^51.
  NTT_AVX2 static Ymm nearest_remainder(const Ymm& x, const Ymm& reciprocal, const Ymm& q) {
    const Ymm quotient =
        subtract(exact(_mm256_fmadd_pd(real(x), real(reciprocal), real(shifter()))), shifter());
    return exact(_mm256_fnmadd_pd(real(quotient), real(q), real(x)));
  }

 private:
  using Integers = Avx2Lane<std::int64_t>;
  NTT_AVX2 static __m256d real(const Ymm& x) { return _mm256_castsi256_pd(x.v); }
  NTT_AVX2 static Ymm reg(__m256d x) { return _mm256_castpd_si256(x); }
  NTT_AVX2 static Ymm exact(__m256d x) {
    asm("" : "+x"(x));
    return reg(x);
  }
  /// Adding 1.5 * 2^52 leaves a number below 2^51 in the low bits, rounded to an integer.
  NTT_AVX2 static Ymm shifter() { return splat(0x1.8p52); }
};
#endif

struct Avx2Arch : ScalarArch {
  static constexpr const char* name = "avx2";
  static constexpr bool built = NTT_BIT(__x86_64__) == 1;
  static constexpr bool certain = NTT_BIT(__AVX2__) + NTT_BIT(__FMA__) == 2;
  static constexpr int scratch_budget = 24576;
  static constexpr LaneModel lane_model(WordType word) { return avx2_model(word); }

#ifdef __x86_64__
  template <class Word>
  using Lane = Avx2Lane<Word>;

  static bool available() {
    static const bool found = [] {
      __builtin_cpu_init();  // the first use may come before the run-time library's own constructor
      return static_cast<bool>(__builtin_cpu_supports("avx2")) &&
             static_cast<bool>(__builtin_cpu_supports("fma"));
    }();
    return found;
  }
#endif
};

NTT_DETAIL_END
