// The AVX-512 back ends, without and with IFMA, and their instructions on doubles.
#pragma once

#include "ntt/arch/x86/avx2.hpp"
#include "ntt/arch/x86/avx512_model.hpp"

#ifdef NTT_HAS_AVX512
#include "ntt/arch/x86/ifma.hpp"
#endif

NTT_DETAIL_BEGIN

#ifdef NTT_HAS_AVX512
struct Avx512Reals : Avx512Registers<double> {
  NTT_AVX512 static Zmm add(const Zmm& a, const Zmm& b) { return exact(real(a) + real(b)); }
  NTT_AVX512 static Zmm subtract(const Zmm& a, const Zmm& b) { return exact(real(a) - real(b)); }
  NTT_AVX512 static Zmm cond_add(const Zmm& x, const Zmm& c) {
    return exact(real(x) < 0 ? real(x) + real(c) : real(x));
  }

 protected:
  NTT_AVX512 static Zmm to_bits(const Zmm& x) { return x; }
  NTT_AVX512 static Zmm from_bits(const Zmm& x) { return x; }
  NTT_AVX512 static Zmm multiply(const Zmm& a, const Zmm& b) { return exact(real(a) * real(b)); }
  NTT_AVX512 static Zmm mul_add(const Zmm& a, const Zmm& b, const Zmm& c) {
    ZmmBits total = c.v;
    NTT_ZMM_ONTO("vfmadd231pd", total, a.v, b.v);
    return total;
  }
  NTT_AVX512 static Zmm mul_less(const Zmm& a, const Zmm& b, const Zmm& c) {
    ZmmBits total = a.v;
    NTT_ZMM_ONTO("vfmsub213pd", total, b.v, c.v);
    return total;
  }
  NTT_AVX512 static Zmm less_mul(const Zmm& a, const Zmm& b, const Zmm& c) {
    ZmmBits total = c.v;
    NTT_ZMM_ONTO("vfnmadd231pd", total, a.v, b.v);
    return total;
  }

 private:
  NTT_AVX512 static Vector<double, 8> real(const Zmm& x) { return as<double>(x); }
  NTT_AVX512 static Zmm exact(Vector<double, 8> x) {
    asm("" : NTT_IN_ZMM(x));
    return reg(x);
  }
};

template <>
struct Avx512Vec<double> : Doubles<Avx512Reals, Avx512Vec<std::int64_t>, NearestRounding> {};
#endif

/// Element-wise work stays on AVX2: it waits for memory, and one copy of it serves both.
struct Avx512Arch : Avx2Arch {
  static constexpr const char* name = "avx512";
  static constexpr bool built = NTT_BIT(NTT_HAS_AVX512) == 1;
  static constexpr bool certain = false;
  static constexpr bool widens = true;
  static constexpr VecModel vec_model(WordType word) { return avx512_model(word); }

#ifdef NTT_HAS_AVX512
  template <class Word>
  using Vec = Avx512Vec<Word>;

  static bool available() { return has_features(x86_avx512); }
  /// Where 512-bit code lowers the clock, a scheme's ring would lose more in its hashes than it gains.
  static bool preferred(std::size_t bytes) {
    constexpr std::size_t largest_scheme_polynomial = 2048;
    return has_features(bytes <= largest_scheme_polynomial ? x86_avx512 | x86_steady_clock : x86_avx512);
  }
#endif
};

struct IfmaArch : Avx512Arch {
  static constexpr const char* name = "avx512-ifma";
  static constexpr VecModel vec_model(WordType word) { return ifma_model(word); }
  static constexpr VecModel single_model(WordType) { return {}; }
  /// Smaller moduli take narrower words.
  static constexpr bool may_gain(std::uint64_t q) { return (q - 1) >> 30 != 0; }

#ifdef NTT_HAS_AVX512
  template <class>
  using Vec = IfmaVec;

  static bool available() { return has_features(x86_ifma); }
  static bool preferred(std::size_t /*bytes*/) { return available(); }
#endif
};

NTT_DETAIL_END
