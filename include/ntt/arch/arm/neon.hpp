// The NEON back end of AArch64, and its instructions on doubles.
#pragma once

#include "ntt/arch/arm/neon_model.hpp"
#include "ntt/arch/scalar.hpp"

#ifdef NTT_HAS_NEON
#include "ntt/arch/arm/fpcr.hpp"
#include "ntt/arch/arm/neon_integers.hpp"
#include "ntt/arch/doubles.hpp"
#endif

NTT_DETAIL_BEGIN

#ifdef NTT_HAS_NEON
NTT_KERNEL_BEGIN

struct NeonReals : NeonRegisters<double, double> {
  static Reg add(Reg a, Reg b) { return pin(a + b); }
  static Reg subtract(Reg a, Reg b) { return pin(a - b); }
  static Reg cond_add(Reg x, Reg c) { return add(x, from_bits(vcltzq_f64(x) & to_bits(c))); }

 protected:
  static NeonLanes<std::uint64_t> to_bits(Reg x) { return as_lanes<std::uint64_t>(x); }
  static Reg from_bits(NeonLanes<std::uint64_t> x) { return as_lanes<double>(x); }
  static Reg multiply(Reg a, Reg b) { return pin(a * b); }
  static Reg mul_add(Reg a, Reg b, Reg c) { return pin(vfmaq_f64(c, a, b)); }
  static Reg mul_less(Reg a, Reg b, Reg c) { return pin(vfmaq_f64(-c, a, b)); }
  static Reg less_mul(Reg a, Reg b, Reg c) { return pin(vfmsq_f64(c, a, b)); }
};

NTT_KERNEL_END

template <>
struct NeonVec<double> : Doubles<NeonReals, NeonVec<std::int64_t>, NearestRounding> {};
#endif

struct NeonArch : ScalarArch {
  static constexpr const char* name = "neon";
  static constexpr bool built = NTT_BIT(NTT_HAS_NEON) == 1;
  static constexpr bool partial = true;
  static constexpr VecModel vec_model(WordType word) {
    return neon_multiplies(word) ? neon_model(word) : VecModel{};
  }

#ifdef NTT_HAS_NEON
  template <class Word>
  using Vec = NeonVec<Word>;
  template <class Word>
  using Many = std::conditional_t<neon_multiplies(word_type<Word>), NeonVec<Word>, ScalarVec<Word>>;
#endif
};

NTT_DETAIL_END
