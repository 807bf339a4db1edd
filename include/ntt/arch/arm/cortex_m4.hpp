// The Cortex-M4 back end. Words that it has no vector for run as scalar code.
#pragma once

#include "ntt/arch/arm/cortex_m4_registers.hpp"

#ifdef NTT_CORTEX_M4
#include "ntt/arch/arm/cortex_m4_pair.hpp"
#include "ntt/arch/arm/cortex_m4_word.hpp"
#endif

NTT_DETAIL_BEGIN

struct CortexM4Arch : ScalarArch {
  static constexpr const char* name = "cortex-m4";
  static constexpr int scratch_budget = 16384;
  static constexpr bool multiplies_matrices_as_spectra = false;  // it would lose a fifth

#ifdef NTT_CORTEX_M4
  template <class Word>
  using Single = std::conditional_t<std::is_same_v<Word, std::int32_t>, CortexM4Word, ScalarVec<Word>>;
  template <class Word>
  using Vec = std::conditional_t<std::is_same_v<Word, std::int16_t>, CortexM4Pair, Single<Word>>;
  template <class Word>
  using Many = Vec<Word>;
#else
  static constexpr bool built = false;
#endif

  static constexpr VecModel vec_model(WordType word) { return cortex_m4_model(word); }
  static constexpr VecModel single_model(WordType word) {
    return word.bits == 16 ? scalar_model(word, 32, 64) : cortex_m4_model(word);
  }
};

NTT_DETAIL_END
