// The AVX2 instructions on 16, 32 and 64-bit integers.
#pragma once

#include "ntt/arch/x86/avx2_fields.hpp"
#include "ntt/arch/x86/multiplication.hpp"

#ifdef NTT_HAS_X86_VECTORS
NTT_DETAIL_BEGIN

template <class T>
struct Avx2Words : Avx2Registers<T> {
  using Avx2Registers<T>::width;
  using Avx2Registers<T>::pin;
  static constexpr int word_bits = 8 * sizeof(T);
  static constexpr bool is_signed = std::is_signed_v<T>;

  /// A multiplier that brings its odd 32-bit halves along, so that no shuffle has to fetch them.
  struct Factor : Ymm {
    Ymm halves;
  };
  /// And one that can load them.
  struct StoredFactor : Ymm {
    const void* place;
  };

  template <class Stored>
  NTT_AVX2 static Ymm load(const Stored* p) {
    if constexpr (sizeof(Stored) == sizeof(T)) {
      return *reinterpret_cast<const StoredYmm*>(p);
    } else {
      Vector<Stored, width> stored;
      copy_memory(&stored, p, sizeof stored);
      return reg(NTT_CONVERT_VECTOR(stored, Vector<T, width>));
    }
  }
  template <class Stored>
  NTT_AVX2 static void store(Stored* p, const Ymm& x) {
    if constexpr (sizeof(Stored) == sizeof(T)) {
      *reinterpret_cast<StoredYmm*>(p) = x.v;
    } else {
      const auto stored = NTT_CONVERT_VECTOR(words(x), Vector<Stored, width>);
      copy_memory(p, &stored, sizeof stored);
    }
  }
  NTT_AVX2 static Ymm splat(T x) { return reg(Vector<T, width>{} + x); }
  NTT_AVX2 static Ymm broadcast(const T* p) {
    Signed<word_bits == 64 ? 64 : 32> x = 0;
    copy_memory(&x, p, sizeof x);
    return reg(Vector<decltype(x), 32 / sizeof x>{} + x);
  }
  NTT_AVX2 static Factor constant(T x) {
    const Ymm all = pin(splat(x));
    return {all, word_bits == 64 ? odd(all) : all};
  }
  template <bool PerLane>
  NTT_AVX2 static auto factor(const T* p) {
    if constexpr (PerLane) {
      return StoredFactor{load(p), p};
    } else if constexpr (word_bits == 64) {
      return Factor{broadcast(p),
                    Avx2Words<std::uint32_t>::broadcast(reinterpret_cast<const std::uint32_t*>(p) + 1)};
    } else {
      return Factor{broadcast(p), broadcast(p)};
    }
  }
  template <class Stored>
    requires(word_bits == 32 && sizeof(Stored) == 4)
  NTT_AVX2 static StoredFactor load_operand(const Stored* p) {
    return {load(p), p};
  }

  NTT_AVX2 static Ymm add(const Ymm& a, const Ymm& b) { return reg(raw(a) + raw(b)); }
  NTT_AVX2 static Ymm subtract(const Ymm& a, const Ymm& b) { return reg(raw(a) - raw(b)); }
  NTT_AVX2 static Ymm mul_low(const Ymm& a, const Ymm& b) { return reg(raw(a) * raw(b)); }
  NTT_AVX2 static Ymm bit_and(const Ymm& a, const Ymm& b) { return a.v & b.v; }
  template <int Shift>
  NTT_AVX2 static Ymm shift_right(const Ymm& a) {
    return reg(words(a) >> Shift);
  }

  NTT_AVX2 static Ymm shift_left(const Ymm& a, int count) { return reg(raw(a) << count); }
  NTT_AVX2 static Ymm shift_right_by(const Ymm& a, int count) { return reg(words(a) >> count); }
  NTT_AVX2 static Ymm sign_mask(const Ymm& x) { return reg(as<Signed<word_bits>>(x) < 0); }
  /// Where g++ sees that b is a constant, it compares and blends.
  NTT_AVX2 static Ymm minimum(const Ymm& a, const Ymm& b) {
    const auto hidden = words(pin(b));
    return reg(words(a) < hidden ? words(a) : hidden);
  }
  NTT_AVX2 static Ymm maximum(const Ymm& a, const Ymm& b) {
    return reg(words(a) > words(b) ? words(a) : words(b));
  }
  NTT_AVX2 static Ymm add_if_below(const Ymm& x, const Ymm& a, const Ymm& b, const Ymm& c) {
    return add(x, bit_and(reg(raw(a) < raw(b)), c));
  }
  NTT_AVX2 static Ymm cond_sub(const Ymm& x, const Ymm& c) { return not_negative(subtract(x, c), x); }
  NTT_AVX2 static Ymm cond_add(const Ymm& x, const Ymm& c) { return not_negative(x, add(x, c)); }

  NTT_AVX2 static Ymm mul_rounded(const Ymm& a, const Ymm& b) { return NTT_YMM(pmulhrsw, short, a.v, b.v); }

  /// Two fields of 31 bits, shifted within their byte, would leave their 64 bits.
  template <int D>
  static constexpr bool has_fields = !is_signed && word_bits <= 32 && D <= word_bits && D != 31;
  template <int D, int Part>
  NTT_AVX2 static Ymm read_fields(const std::uint8_t* bytes) {
    return Avx2Fields<T, D>::read(bytes);
  }
  template <int D>
  NTT_AVX2 static void write_fields(std::uint8_t* bytes, const Ymm& x) {
    Avx2Fields<T, D>::write(bytes, x);
  }
  NTT_AVX2 static T* store_up_to(T* to, const Ymm& x, const Ymm& last) {
    return Avx2Keeper<T>::store(to, x, last);
  }

 protected:
  NTT_AVX2 static Ymm mul_high_16(const Ymm& a, const Ymm& b) {
    return is_signed ? NTT_YMM(pmulhw, short, a.v, b.v) : NTT_YMM(pmulhuw, short, a.v, b.v);
  }
  NTT_AVX2 static Ymm dot_16(const Ymm& a, const Ymm& b) { return NTT_YMM(pmaddwd, short, a.v, b.v); }
  NTT_AVX2 static Ymm odd(const Ymm& x) { return reg(NTT_X86(pshufd256, as<int>(x), 0xf5)); }
  NTT_AVX2 static Ymm odd(const Factor& x) { return x.halves; }
  /// As a load, the shuffle is free.
  NTT_AVX2 static Ymm odd(const StoredFactor& x) {
    YmmBits halves;
    asm("vmovshdup {%1, %0|%0, %1}" : "=x"(halves) : "m"(*static_cast<const StoredYmm*>(x.place)));
    return halves;
  }
  NTT_AVX2 static Ymm mul_even(const Ymm& a, const Ymm& b) {
    return is_signed && word_bits == 32 ? NTT_YMM(pmuldq, int, a.v, b.v) : NTT_YMM(pmuludq, int, a.v, b.v);
  }

  NTT_AVX2 static Ymm add_pairs(const Ymm& a, const Ymm& b) { return reg(pairs(a) + pairs(b)); }
  NTT_AVX2 static Ymm subtract_pairs(const Ymm& a, const Ymm& b) { return reg(pairs(a) - pairs(b)); }
  template <int Shift>
  NTT_AVX2 static Ymm shift_pairs(const Ymm& x) {
    return reg(pairs(x) << (Shift > 0 ? Shift : 0) >> (Shift < 0 ? -Shift : 0));
  }
  NTT_AVX2 static Ymm join(const Ymm& x, const Ymm& y) {
    return word_bits == 16 ? NTT_YMM(pblendw, short, x.v, y.v, 0xaa) : NTT_YMM(pblendd, int, x.v, y.v, 0xaa);
  }
  template <int Shift>
  NTT_AVX2 static Ymm funnel(const Ymm& low, const Ymm& high) {
    return reg(raw(low) >> Shift | raw(high) << (word_bits - Shift));
  }

 private:
  template <class V>
  NTT_AVX2 static Ymm reg(const V& v) {
    return NTT_BIT_CAST(YmmBits, v);
  }
  template <class Element>
  NTT_AVX2 static auto as(const Ymm& x) {
    return NTT_BIT_CAST(Vector<Element, 32 / sizeof(Element)>, x.v);
  }
  NTT_AVX2 static auto words(const Ymm& x) { return as<T>(x); }
  NTT_AVX2 static auto raw(const Ymm& x) { return as<Unsigned<word_bits>>(x); }
  NTT_AVX2 static auto pairs(const Ymm& x) { return as<Unsigned<2 * word_bits>>(x); }

  /// `low` unless it is negative, and then `high`, which is greater.
  NTT_AVX2 static Ymm not_negative(const Ymm& low, const Ymm& high) {
    if constexpr (word_bits == 64) {
      return NTT_YMM(blendvpd, double, low.v, high.v, NTT_YMM_AS(double, low.v));
    } else {
      const auto x = raw(low);
      const auto y = raw(high);
      return reg(x < y ? x : y);
    }
  }
};

template <class T>
struct Avx2Vec : X86Integers<Avx2Words<T>> {};

NTT_DETAIL_END
#endif
