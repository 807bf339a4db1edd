// The IFMA vector: unsigned words of 52 bits, in lanes of 64.
#pragma once

#include "ntt/arch/x86/avx512_integers.hpp"

#ifdef NTT_HAS_AVX512
NTT_DETAIL_BEGIN

/// Products read the low 52 bits of a lane. Sums wrap at 64, which is the same for any that the word holds.
struct IfmaVec : Avx512Words<std::uint64_t> {
  static constexpr VecModel model = ifma_model(word_52);
  using FullLanes = Avx512Vec<std::uint64_t>;

  /// A product whose halves are not worked out until it is known what to add them to.
  struct Product {
    Zmm a;
    Zmm b;
  };
  /// low + 2^52 high. A sum leaves its carries in the top bits of `low`: see VecModel::wide_terms.
  struct Wide {
    Zmm low;
    Zmm high;
  };

  NTT_AVX512 static Zmm constant(Word x) { return pin(splat(x)); }
  template <int Lanes>
  NTT_AVX512 static Zmm repeating_factor(const Word* p) {
    return Avx512Registers::repeating_factor<Lanes>(p);
  }

  NTT_AVX512 static Zmm mul_low(const Zmm& a, const Zmm& b) { return add_low(splat(0), a, b); }
  NTT_AVX512 static Zmm mul_high(const Zmm& a, const Zmm& b) { return add_high(splat(0), a, b); }
  /// a b - c d, where d is a constant: its negative is worked out once.
  NTT_AVX512 static Zmm mul_subtract(const Zmm& a, const Zmm& b, const Zmm& c, const Zmm& d) {
    return low_word(add_low(mul_low(a, b), c, subtract(splat(0), d)));
  }
  NTT_AVX512 static Zmm low_word(const Zmm& x) { return bit_and(x, splat((Word{1} << 52) - 1)); }

  NTT_AVX512 static Product mul_wide(const Zmm& a, const Zmm& b) { return {a, b}; }
  NTT_AVX512 static Wide to_wide(const Product& t) { return {mul_low(t.a, t.b), mul_high(t.a, t.b)}; }
  NTT_AVX512 static Wide to_wide(const Wide& t) { return t; }
  NTT_AVX512 static Wide add_wide(const Wide& sum, const Product& t) {
    return {add_low(sum.low, t.a, t.b), add_high(sum.high, t.a, t.b)};
  }
  NTT_AVX512 static Wide add_wide(const Wide& x, const Wide& y) {
    return {add(x.low, y.low), add(x.high, y.high)};
  }

  /// The word at bit 0 may have more bits above it, which no product reads.
  template <int Shift>
    requires(Shift % 52 == 0)
  NTT_AVX512 static Zmm bits(const Wide& t) {
    return Shift == 0 ? t.low : add(t.high, shift_right<52>(t.low));
  }
  template <int Shift>
    requires(Shift % 52 == 0)
  NTT_AVX512 static Zmm bits(const Product& t) {
    return Shift == 0 ? mul_low(t.a, t.b) : mul_high(t.a, t.b);
  }

 private:
  NTT_AVX512 static Zmm add_low(const Zmm& sum, const Zmm& a, const Zmm& b) {
    ZmmBits total = sum.v;
    NTT_ZMM_ONTO("vpmadd52luq", total, a.v, b.v);
    return total;
  }
  NTT_AVX512 static Zmm add_high(const Zmm& sum, const Zmm& a, const Zmm& b) {
    ZmmBits total = sum.v;
    NTT_ZMM_ONTO("vpmadd52huq", total, a.v, b.v);
    return total;
  }
};

NTT_DETAIL_END
#endif
