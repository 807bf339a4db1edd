// The Simd back end: SSE, AVX2, AVX-512 or NEON, whichever the build's flags allow.
#pragma once

#include "ntt/arch/scalar.hpp"

#if defined(NTT_HAS_SIMD) && defined(__aarch64__)
#include "ntt/arch/arm/simd_neon.hpp"
#elif defined(NTT_HAS_SIMD)
#include "ntt/arch/x86/simd_x86.hpp"
#endif

NTT_DETAIL_BEGIN

struct SimdArch : ScalarArch {
  static constexpr const char* name = "simd";
  static constexpr bool built = NTT_BIT(NTT_HAS_SIMD) == 1;
  static constexpr bool partial = true;  // 128-bit registers leave the widest words to scalar code

#ifdef NTT_HAS_SIMD
  template <class Word>
  using Vec = SimdVec<Word>;
  template <class Word>
  using Many = std::conditional_t<(simd_model(word_type<Word>).width > 0), SimdVec<Word>, ScalarVec<Word>>;
  static constexpr VecModel vec_model(WordType word) { return simd_model(word); }
#endif
};

NTT_DETAIL_END
