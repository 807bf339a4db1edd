// The AVX-512 instructions on 16, 32 and 64-bit integers.
#pragma once

#include "ntt/arch/x86/avx512_registers.hpp"
#include "ntt/arch/x86/multiplication.hpp"

#ifdef NTT_HAS_AVX512
NTT_DETAIL_BEGIN

template <class T>
struct Avx512Words : Avx512Registers<T> {
  using Base = Avx512Registers<T>;
  using Base::pin, Base::reg, Base::splat, Base::width;
  static constexpr int word_bits = 8 * sizeof(T);
  static constexpr bool is_signed = std::is_signed_v<T>;

  /// A multiplier that brings its odd 32-bit halves along, so that no shuffle has to fetch them.
  struct Factor : Zmm {
    Zmm halves;
  };
  /// And one that can load them.
  struct StoredFactor : Zmm {
    const void* place;
  };

  NTT_AVX512 static Factor constant(T x) {
    const Zmm all = pin(splat(x));
    return {all, word_bits == 64 ? odd(all) : all};
  }
  /// Reads up to one word past the entry.
  template <int Lanes>
  NTT_AVX512 static auto repeating_factor(const T* p) {
    constexpr std::size_t bytes = larger(Lanes, 1) * sizeof(T);
    const Zmm all = Base::template repeated<bytes>(p);
    const char* const next_half = reinterpret_cast<const char*>(p) + 4;
    if constexpr (bytes == 64) {
      return StoredFactor{all, p};
    } else if constexpr (bytes == 4) {
      return Factor{all, all};
    } else {
      return Factor{all, Base::template repeated<(bytes == 8 ? 4 : bytes)>(next_half)};
    }
  }
  template <class Stored>
    requires(word_bits == 32 && sizeof(Stored) == 4)
  NTT_AVX512 static StoredFactor load_operand(const Stored* p) {
    return {Base::load(p), p};
  }

  NTT_AVX512 static Zmm add(const Zmm& a, const Zmm& b) { return reg(raw(a) + raw(b)); }
  NTT_AVX512 static Zmm subtract(const Zmm& a, const Zmm& b) { return reg(raw(a) - raw(b)); }
  NTT_AVX512 static Zmm mul_low(const Zmm& a, const Zmm& b) {
    if constexpr (word_bits < 64) return reg(raw(a) * raw(b));
    ZmmBits product = a.v;  // some processors wait for this instruction's target, so that is an operand
    NTT_ZMM_ONTO("vpmullq", product, product, b.v);
    return product;
  }
  NTT_AVX512 static Zmm bit_and(const Zmm& a, const Zmm& b) { return a.v & b.v; }
  template <int Shift>
  NTT_AVX512 static Zmm shift_right(const Zmm& a) {
    return reg(words(a) >> Shift);
  }
  NTT_AVX512 static Zmm shift_left(const Zmm& a, int count) {
    return reg(raw(a) << raw(splat(static_cast<T>(count))));
  }
  NTT_AVX512 static Zmm shift_right_by(const Zmm& a, int count) { return reg(words(a) >> count); }
  NTT_AVX512 static Zmm sign_mask(const Zmm& x) {
    return reg(Base::template as<Signed<word_bits>>(x) >> (word_bits - 1));
  }
  NTT_AVX512 static Zmm minimum(const Zmm& a, const Zmm& b) {
    return reg(words(a) < words(b) ? words(a) : words(b));
  }
  NTT_AVX512 static Zmm maximum(const Zmm& a, const Zmm& b) {
    return reg(words(a) > words(b) ? words(a) : words(b));
  }
  NTT_AVX512 static Zmm add_if_below(const Zmm& x, const Zmm& a, const Zmm& b, const Zmm& c) {
    return reg(raw(a) < raw(b) ? raw(x) + raw(c) : raw(x));
  }
  NTT_AVX512 static Zmm cond_sub(const Zmm& x, const Zmm& c) { return not_negative(subtract(x, c), x); }
  NTT_AVX512 static Zmm cond_add(const Zmm& x, const Zmm& c) { return not_negative(x, add(x, c)); }
  NTT_AVX512 static Zmm mul_rounded(const Zmm& a, const Zmm& b) {
    ZmmBits result;
    NTT_ZMM("vpmulhrsw", result, a.v, b.v);
    return result;
  }

 protected:
  NTT_AVX512 static Zmm mul_high_16(const Zmm& a, const Zmm& b) {
    ZmmBits result;
    if constexpr (is_signed) NTT_ZMM("vpmulhw", result, a.v, b.v);
    if constexpr (!is_signed) NTT_ZMM("vpmulhuw", result, a.v, b.v);
    return result;
  }
  NTT_AVX512 static Zmm dot_16(const Zmm& a, const Zmm& b) {
    ZmmBits result;
    NTT_ZMM("vpmaddwd", result, a.v, b.v);
    return result;
  }
  NTT_AVX512 static Zmm mul_even(const Zmm& a, const Zmm& b) {
    ZmmBits result;
    if constexpr (is_signed && word_bits == 32) {
      NTT_ZMM("vpmuldq", result, a.v, b.v);
    } else {
      NTT_ZMM("vpmuludq", result, a.v, b.v);
    }
    return result;
  }
  NTT_AVX512 static Zmm odd(const Zmm& x) { return zmm::odd_halves(x.v); }
  NTT_AVX512 static Zmm odd(const Factor& x) { return x.halves; }
  /// As a load, the shuffle is free.
  NTT_AVX512 static Zmm odd(const StoredFactor& x) { return zmm::load_odd_halves(x.place); }
  NTT_AVX512 static Zmm add_pairs(const Zmm& a, const Zmm& b) { return reg(pairs(a) + pairs(b)); }
  NTT_AVX512 static Zmm subtract_pairs(const Zmm& a, const Zmm& b) { return reg(pairs(a) - pairs(b)); }
  template <int Shift>
  NTT_AVX512 static Zmm shift_pairs(const Zmm& x) {
    return reg(pairs(x) << (Shift > 0 ? Shift : 0) >> (Shift < 0 ? -Shift : 0));
  }
  /// Selects bits by a mask of the even words, in one instruction.
  NTT_AVX512 static Zmm join(const Zmm& x, const Zmm& y) {
    constexpr auto even =
        static_cast<Unsigned<2 * word_bits>>(~Unsigned<word_bits>{0} & (power_of_two(word_bits) - 1));
    return zmm::select_bits(x.v, y.v, NTT_BIT_CAST(ZmmBits, decltype(pairs(x)){} + even));
  }
  /// A shuffle within pairs, merged into the other register under a mask.
  template <int Half>
  NTT_AVX512 static Zmm interleave_halves(const Zmm& x, const Zmm& y) {
    return Half == 0 ? zmm::merge_swapped(x.v, y.v, 0xaaaa) : zmm::merge_swapped(y.v, x.v, 0x5555);
  }
  template <int Shift>
  NTT_AVX512 static Zmm funnel(const Zmm& low, const Zmm& high) {
    return reg(raw(low) >> Shift | raw(high) << (word_bits - Shift));
  }

 private:
  NTT_AVX512 static auto words(const Zmm& x) { return Base::template as<T>(x); }
  NTT_AVX512 static auto raw(const Zmm& x) { return Base::template as<Unsigned<word_bits>>(x); }
  NTT_AVX512 static auto pairs(const Zmm& x) { return Base::template as<Unsigned<2 * word_bits>>(x); }

  /// `low` unless it is negative, and then `high`, which is greater. Written out, since g++ would compare and
  /// blend.
  NTT_AVX512 static Zmm not_negative(const Zmm& low, const Zmm& high) {
    ZmmBits result;
    if constexpr (word_bits == 16) NTT_ZMM("vpminuw", result, low.v, high.v);
    if constexpr (word_bits == 32) NTT_ZMM("vpminud", result, low.v, high.v);
    if constexpr (word_bits == 64) NTT_ZMM("vpminuq", result, low.v, high.v);
    return result;
  }
};

template <class T>
struct Avx512Vec : X86Integers<Avx512Words<T>> {};

NTT_DETAIL_END
#endif
