// AVX2 lanes of 16, 32 and 64-bit integers.
#pragma once

#include "ntt/arch/avx2_registers.hpp"

#ifdef __x86_64__
NTT_DETAIL_BEGIN

template <class T>
struct Avx2Lane : Avx2Registers<T> {
  using Avx2Registers<T>::width;
  using Avx2Registers<T>::pin;
  static constexpr int word_bits = 8 * sizeof(T);
  static constexpr bool is_signed = std::is_signed_v<T>;

  /// Double-width values of the even and of the odd coefficients.
  struct Wide {
    Ymm even;
    Ymm odd;
  };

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
      return _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(p));
    } else {
      Vector<Stored, width> stored;
      __builtin_memcpy(&stored, p, sizeof stored);
      return reg(__builtin_convertvector(stored, Vector<T, width>));
    }
  }
  template <class Stored>
  NTT_AVX2 static void store(Stored* p, const Ymm& x) {
    if constexpr (sizeof(Stored) == sizeof(T)) {
      _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(p), x.v);
    } else {
      const auto stored = __builtin_convertvector(words(x), Vector<Stored, width>);
      __builtin_memcpy(p, &stored, sizeof stored);
    }
  }
  NTT_AVX2 static Ymm splat(T x) { return reg(Vector<T, width>{} + x); }
  NTT_AVX2 static Ymm broadcast(const T* p) {
    Signed<word_bits == 64 ? 64 : 32> x = 0;
    __builtin_memcpy(&x, p, sizeof x);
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
                    Avx2Lane<std::uint32_t>::broadcast(reinterpret_cast<const std::uint32_t*>(p) + 1)};
    } else {
      return Factor{broadcast(p), broadcast(p)};
    }
  }

  NTT_AVX2 static Ymm add(const Ymm& a, const Ymm& b) { return reg(raw(a) + raw(b)); }
  NTT_AVX2 static Ymm subtract(const Ymm& a, const Ymm& b) { return reg(raw(a) - raw(b)); }
  NTT_AVX2 static Ymm mul_low(const Ymm& a, const Ymm& b) { return reg(raw(a) * raw(b)); }
  NTT_AVX2 static Ymm bit_and(const Ymm& a, const Ymm& b) { return a.v & b.v; }
  template <int Shift>
  NTT_AVX2 static Ymm shift_right(const Ymm& a) {
    return reg(words(a) >> Shift);
  }

  NTT_AVX2 static Ymm sign_mask(const Ymm& x) { return reg(words(x) < 0); }
  NTT_AVX2 static Ymm fold_down(const Ymm& x, const Ymm& c) { return not_negative(subtract(x, c), x); }
  NTT_AVX2 static Ymm fold_up(const Ymm& x, const Ymm& c) { return not_negative(x, add(x, c)); }

  NTT_AVX2 static Ymm mul_rounded(const Ymm& a, const Ymm& b) { return _mm256_mulhrs_epi16(a.v, b.v); }
  NTT_AVX2 static Ymm mul_high(const Ymm& a, const auto& b) {
    if constexpr (word_bits == 16) {
      return is_signed ? _mm256_mulhi_epi16(a.v, b.v) : _mm256_mulhi_epu16(a.v, b.v);
    } else if constexpr (word_bits == 32) {
      return bits<32>(mul_wide(a, b));
    } else {
      const Ymm inner = add(mul_even(odd(a), b), top(mul_even(a, b)));
      const Ymm outer = add(mul_even(a, odd(b)), _mm256_blend_epi32(inner.v, __m256i{}, 0xaa));
      const Ymm high = add(mul_even(odd(a), odd(b)), add(top(inner), top(outer)));
      if constexpr (is_signed) return subtract(high, add(bit_and(sign_mask(a), b), bit_and(sign_mask(b), a)));
      return high;
    }
  }
  /// Leaves out the carries from the low half, and so falls short by at most 2.
  NTT_AVX2 static Ymm mul_high_rough(const Ymm& a, const auto& b) {
    return add(mul_even(odd(a), odd(b)), add(top(mul_even(odd(a), b)), top(mul_even(a, odd(b)))));
  }
  /// a b - c d, with one shift for all four cross terms.
  NTT_AVX2 static Ymm mul_subtract(const Ymm& a, const auto& b, const Ymm& c, const Factor& d)
    requires(word_bits == 64)
  {
    const Ymm cross = subtract(add(mul_even(odd(a), b), mul_even(a, odd(b))),
                               add(mul_even(odd(c), d), mul_even(c, odd(d))));
    return add(subtract(mul_even(a, b), mul_even(c, d)), _mm256_slli_epi64(cross.v, 32));
  }

  NTT_AVX2 static auto mul_wide(const auto& a, const auto& b) {
    if constexpr (word_bits == 32) {
      return Wide{mul_even(a, b), mul_even(odd(a), odd(b))};
    } else {
      return Halves<Ymm>{mul_low(a, b), mul_high(a, b)};
    }
  }
  template <class A, class B>
    requires(word_bits == 32 && sizeof(A) == 4 && sizeof(B) == 4)
  NTT_AVX2 static Wide mul_wide_at(const A* a, const B* b) {
    return mul_wide(StoredFactor{load(a), a}, StoredFactor{load(b), b});
  }
  /// Each pair of coefficients takes the first `dot_terms` products of a's pair with the same pair of
  /// `for_even`, and with that of `for_odd`.
  NTT_AVX2 static Wide dot(const Ymm& a, const Ymm& for_even, const Ymm& for_odd) {
    if constexpr (word_bits == 16) {
      return {_mm256_madd_epi16(a.v, for_even.v), _mm256_madd_epi16(a.v, for_odd.v)};
    } else {
      return {mul_even(a, for_even), mul_even(a, for_odd)};
    }
  }
  NTT_AVX2 static Wide add_wide(const Wide& a, const Wide& b) {
    using Twice = Avx2Lane<Unsigned<2 * word_bits>>;
    return {pin(Twice::add(a.even, b.even)), pin(Twice::add(a.odd, b.odd))};
  }
  template <int Shift>
  NTT_AVX2 static Ymm bits(const Wide& t) {
    if constexpr (word_bits == 16) {
      const __m256i even = Shift == 0 ? t.even.v : _mm256_srli_epi32(t.even.v, Shift);
      return _mm256_blend_epi16(even, Shift == 16 ? t.odd.v : _mm256_slli_epi32(t.odd.v, 16 - Shift), 0xaa);
    } else if constexpr (Shift == 32) {
      return _mm256_blend_epi32(odd(t.even).v, t.odd.v, 0xaa);
    } else {
      return _mm256_blend_epi32(_mm256_srli_epi64(t.even.v, Shift), _mm256_slli_epi64(t.odd.v, 32 - Shift),
                                0xaa);
    }
  }
  template <int Shift>
  NTT_AVX2 static Ymm bits(const Halves<Ymm>& t) {
    if constexpr (Shift % word_bits == 0) {
      return Shift == 0 ? t.low : t.high;
    } else {
      return reg(raw(t.low) >> Shift | raw(t.high) << (word_bits - Shift));
    }
  }

  /// (t - m q) / 2^32, where m is the low half of `multiple`.
  NTT_AVX2 static Ymm cancel_low(const Wide& t, const Wide& multiple, const Ymm& q) {
    return bits<32>(Wide{_mm256_sub_epi64(t.even.v, mul_even(multiple.even, q).v),
                         _mm256_sub_epi64(t.odd.v, mul_even(multiple.odd, q).v)});
  }
  /// Right in the low halves only.
  NTT_AVX2 static Wide mul_wide_low(const Wide& t, const Ymm& c) {
    return {mul_even(t.even, c), mul_even(t.odd, c)};
  }

 private:
  template <class V>
  NTT_AVX2 static Ymm reg(const V& v) {
    return __builtin_bit_cast(__m256i, v);
  }
  NTT_AVX2 static auto words(const Ymm& x) { return __builtin_bit_cast(Vector<T, width>, x.v); }
  NTT_AVX2 static auto raw(const Ymm& x) {
    return __builtin_bit_cast(Vector<Unsigned<word_bits>, width>, x.v);
  }
  NTT_AVX2 static Ymm top(const Ymm& x) { return _mm256_srli_epi64(x.v, 32); }
  NTT_AVX2 static Ymm odd(const Ymm& x) { return _mm256_shuffle_epi32(x.v, 0xf5); }
  NTT_AVX2 static Ymm odd(const Factor& x) { return x.halves; }
  /// As a load, the shuffle is free.
  NTT_AVX2 static Ymm odd(const StoredFactor& x) {
    __m256i halves;
    asm("vmovshdup {%1, %0|%0, %1}" : "=x"(halves) : "m"(*static_cast<const __m256i_u*>(x.place)));
    return halves;
  }
  NTT_AVX2 static Ymm mul_even(const Ymm& a, const Ymm& b) {
    return is_signed && word_bits == 32 ? _mm256_mul_epi32(a.v, b.v) : _mm256_mul_epu32(a.v, b.v);
  }
  /// `low` unless it is negative, and then `high`, which is greater.
  NTT_AVX2 static Ymm not_negative(const Ymm& low, const Ymm& high) {
    if constexpr (word_bits == 16) return _mm256_min_epu16(low.v, high.v);
    if constexpr (word_bits == 32) return _mm256_min_epu32(low.v, high.v);
    const __m256d sign = _mm256_castsi256_pd(low.v);
    return _mm256_castpd_si256(_mm256_blendv_pd(sign, _mm256_castsi256_pd(high.v), sign));
  }
};

NTT_DETAIL_END
#endif
