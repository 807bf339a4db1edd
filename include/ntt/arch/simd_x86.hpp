// What xsimd lacks on SSE, AVX2 and AVX-512: high-half, widening and surely fused products.
#pragma once

#include "ntt/arch/avx2.hpp"
#include "ntt/arch/simd_batch.hpp"

#if defined(NTT_HAS_SIMD) && defined(__x86_64__)

// NTT_X86(name) is an intrinsic at the widest size that the flags allow, on NTT_X86_TYPE(suffix).
#if defined(__AVX512BW__)
#define NTT_X86(name) _mm512_##name
#define NTT_X86_TYPE(suffix) __m512##suffix
#elif defined(__AVX2__)
#define NTT_X86(name) _mm256_##name
#define NTT_X86_TYPE(suffix) __m256##suffix
#else
#define NTT_X86(name) _mm_##name
#define NTT_X86_TYPE(suffix) __m128##suffix
#endif

NTT_DETAIL_BEGIN

inline constexpr bool simd_has_sse4 = NTT_BIT(__SSE4_1__) == 1;
inline constexpr bool simd_has_fma = NTT_BIT(__FMA__) + NTT_BIT(__AVX512BW__) != 0;

/// The instructions are those of AVX2 at another width. Two 64-bit words do not beat scalar code.
constexpr LaneModel simd_model(WordType word) {
  if ((word.bits == 64 && simd_bytes == 16) || (word.is_float && !simd_has_fma)) return {};
  LaneModel lane = avx2_model(word);
  lane.width = 8 * simd_bytes / word.bits;
  if (lane.unpack_step >= 0) lane.unpack_step = simd_bytes / 32;  // the first within 128 bits
  if (!simd_has_sse4) {
    lane.rounding_shift = 0;
    lane.cost.fold = 4;
    if (word == word_type<std::int32_t>) return {};  // SSE2 multiplies only unsigned ones
  }
  return lane;
}

NTT_KERNEL_BEGIN

enum class X86Op : std::uint8_t { high, rounded, dot, even, fused_plus, fused_minus, fused_from };

template <class T>
auto x86_register() {
  if constexpr (std::is_floating_point_v<T>) {
    return NTT_X86_TYPE(d){};
  } else {
    return NTT_X86_TYPE(i){};
  }
}

/// One instruction on words of type T.
template <X86Op Op, class T, class Native>
Native x86_instruction(Native a, Native b, auto... c) {
  constexpr bool is_signed = std::is_signed_v<T>;
  if constexpr (Op == X86Op::high) return is_signed ? NTT_X86(mulhi_epi16)(a, b) : NTT_X86(mulhi_epu16)(a, b);
  if constexpr (Op == X86Op::rounded) return NTT_X86(mulhrs_epi16)(a, b);
  if constexpr (Op == X86Op::dot) return NTT_X86(madd_epi16)(a, b);
  if constexpr (Op == X86Op::even && is_signed) return NTT_X86(mul_epi32)(a, b);
  if constexpr (Op == X86Op::even && !is_signed) return NTT_X86(mul_epu32)(a, b);
  if constexpr (Op == X86Op::fused_plus) return NTT_X86(fmadd_pd)(a, b, c...);
  if constexpr (Op == X86Op::fused_minus) return NTT_X86(fmsub_pd)(a, b, c...);
  if constexpr (Op == X86Op::fused_from) return NTT_X86(fnmadd_pd)(a, b, c...);
}

/// That on batches, giving words of type Result. An emulated batch is several of the machine's registers.
template <X86Op Op, class T, class Result, class... Operand>
Batch<Result> x86(const Operand&... operands) {
#ifdef NTT_SIMD_EMULATED
  struct Pieces {
    decltype(x86_register<T>()) at[simd_bytes / sizeof(NTT_X86_TYPE(i))];
  } result{};
  for (std::size_t i = 0; i < std::size(result.at); ++i)
    result.at[i] = x86_instruction<Op, T>(__builtin_bit_cast(Pieces, operands).at[i]...);
  return batch_of<Result>(result);
#else
  return batch_of<Result>(
      x86_instruction<Op, T>(__builtin_bit_cast(decltype(x86_register<T>()), operands)...));
#endif
}

template <class T>
struct SimdLane : SimdRegisters<T> {
  using Base = SimdRegisters<T>;
  using Base::load, Base::pin, Base::width, Base::word_bits;
  using typename Base::Reg;
  using Held = Unsigned<word_bits>;
  using Twice = Unsigned<2 * word_bits>;
  static constexpr LaneModel model = simd_model(word_type<T>);

  /// Double-width values of the even and of the odd coefficients.
  struct Wide {
    Batch<Twice> even;
    Batch<Twice> odd;
  };

  /// A multiplier, and its odd 32-bit halves in the even places, where a product reads them.
  struct Factor : Reg {
    Reg halves;
  };

  static Reg broadcast(const T* p) { return spread<Unsigned<larger(word_bits, 32)>>(p); }
  static Factor constant(T x) {
    const Reg all = pin(Base::splat(x));
    return {all, word_bits == 64 ? odd(all) : all};
  }
  /// Reads up to one word past the entry.
  template <bool PerLane>
  static Factor factor(const T* p) {
    const auto* next_half = reinterpret_cast<const char*>(p) + 4;
    const Reg whole = PerLane ? load(p) : broadcast(p);
    if constexpr (word_bits > 16 && PerLane) return {whole, unaligned(next_half)};
    return {whole, word_bits == 64 ? spread<std::uint32_t>(next_half) : whole};
  }

  static Reg sign_mask(const Reg& x) {
    if constexpr (lacks_64_bit_order) return Base::splat(0) - (x >> 63);
    return Base::sign_mask(x);
  }
  static Reg fold_up(const Reg& x, const Reg& c) {
    if constexpr (lacks_64_bit_order) {
      return unless_negative(x, x + c);
    } else {
      return Base::fold_up(x, c);
    }
  }
  static Reg fold_down(const Reg& x, const Reg& c) {
    if constexpr (lacks_64_bit_order) {
      return unless_negative(x - c, x);
    } else {
      return Base::fold_down(x, c);
    }
  }

  static Reg mul_low(const Reg& a, const auto& b) {
    if constexpr (word_bits == 64) {
      return even(a, b) + (cross(a, b) << 32);
    } else {
      return Base::mul_low(a, b);
    }
  }
  static Reg mul_subtract(const Reg& a, const Factor& b, const Reg& c, const Factor& d)
    requires(word_bits == 64)
  {
    return even(a, b) - even(c, d) + ((cross(a, b) - cross(c, d)) << 32);
  }
  static Reg mul_rounded(const Reg& a, const Reg& b) { return x86<X86Op::rounded, T, Held>(a, b); }
  static Reg mul_high(const Reg& a, const auto& b) {
    if constexpr (word_bits == 16) {
      return x86<X86Op::high, T, Held, Reg, Reg>(a, b);
    } else if constexpr (word_bits == 32) {
      return bits<32>(mul_wide(a, b));
    } else {
      const Reg upper = even(odd(a), b) + (even(a, b) >> 32);
      const Reg lower = even(a, odd(b)) + (upper & Reg::broadcast(0xffffffff));
      const Reg high = even(odd(a), odd(b)) + (upper >> 32) + (lower >> 32);
      if constexpr (std::is_unsigned_v<T>) return high;
      return high - Base::bit_and(sign_mask(a), b) - Base::bit_and(sign_mask(b), a);
    }
  }
  /// Short by at most 2.
  static Reg mul_high_rough(const Reg& a, const Factor& b) {
    return even(odd(a), odd(b)) + (even(odd(a), b) >> 32) + (even(a, odd(b)) >> 32);
  }

  static auto mul_wide(const Reg& a, const auto& b) {
    if constexpr (word_bits == 32) {
      return Wide{even(a, b), even(odd(a), odd(b))};
    } else {
      return Halves<Reg>{mul_low(a, b), mul_high(a, b)};
    }
  }
  static Wide dot(const Reg& a, const Reg& for_even, const Reg& for_odd) {
    constexpr X86Op op = word_bits == 16 ? X86Op::dot : X86Op::even;
    return {x86<op, T, Twice>(a, for_even), x86<op, T, Twice>(a, for_odd)};
  }
  static Wide add_wide(const Wide& a, const Wide& b) {
    return {SimdRegisters<Twice>::pin(a.even + b.even), SimdRegisters<Twice>::pin(a.odd + b.odd)};
  }
  template <int Shift>
  static Reg bits(const Wide& t) {
    const Reg low = Shift == 32 ? odd(batch_of<Held>(t.even))
                                : batch_of<Held>(SimdRegisters<Twice>::template shift_right<Shift>(t.even));
    const Reg high = batch_of<Held>(Shift == word_bits ? t.odd : t.odd << (word_bits - Shift));
    return Base::template permute<Held, pattern(0, width + 1)>(low, high,
                                                               std::make_integer_sequence<int, width>{});
  }
  template <int Shift>
  static Reg bits(const Halves<Reg>& t) {
    if constexpr (Shift % word_bits == 0) return Shift == 0 ? t.low : t.high;
    return t.low >> Shift % word_bits | t.high << (word_bits - Shift) % word_bits;
  }

  /// (t - m q) / 2^32, where m is the low half of `multiple`.
  static Reg cancel_low(const Wide& t, const Wide& multiple, const Reg& q) {
    const Wide product = mul_wide_low(multiple, q);
    return bits<32>(Wide{t.even - product.even, t.odd - product.odd});
  }
  /// The low halves of t, times a constant.
  static Wide mul_wide_low(const Wide& t, const Reg& c) {
    return {even(batch_of<Held>(t.even), c), even(batch_of<Held>(t.odd), c)};
  }

 private:
  static constexpr bool lacks_64_bit_order = word_bits == 64 && simd_bytes == 32;

  /// Each pair of lanes takes these two, counted from its own first.
  static constexpr Indices pattern(int first, int second, int lanes = width) {
    Indices indices{};
    for (int i = 0; i < lanes; ++i)
      indices.from[i] = static_cast<std::uint8_t>(i % 2 == 0 ? i + first : i - 1 + second);
    return indices;
  }

  template <class Unit>
  static Reg spread(const void* p) {
    Unit x = 0;
    __builtin_memcpy(&x, p, sizeof x);
    return batch_of<Held>(Batch<Unit>::broadcast(x));
  }
  static Reg unaligned(const char* p) {
    Vector<char, sizeof(Reg)> bytes;
    __builtin_memcpy(&bytes, p, sizeof bytes);
    return __builtin_bit_cast(Reg, bytes);
  }

  /// The full products of the even 32-bit halves.
  static Batch<std::uint64_t> even(const Reg& a, const Reg& b) {
    return x86<X86Op::even, std::conditional_t<word_bits == 32, T, Held>, std::uint64_t>(a, b);
  }
  static Reg odd(const Factor& x) { return x.halves; }
  static Reg odd(const Reg& x) {
    const auto halves = batch_of<std::uint32_t>(x);
    return batch_of<Held>(
        SimdRegisters<std::uint32_t>::template permute<std::uint32_t, pattern(1, 1, simd_bytes / 4)>(
            halves, halves, std::make_integer_sequence<int, simd_bytes / 4>{}));
  }
  static Reg cross(const Reg& a, const auto& b) { return even(odd(a), b) + even(a, odd(b)); }

  static Reg unless_negative(const Reg& x, const Reg& otherwise) {
    return batch_of<Held>(
        _mm256_blendv_pd(batch_of<double>(x), batch_of<double>(otherwise), batch_of<double>(x)));
  }
};

/// Integers in doubles. Pinning each result keeps the steps exact under -ffast-math.
template <std::floating_point T>
struct SimdLane<T> : SimdRegisters<T, T> {
  using Base = SimdRegisters<T, T>;
  using Base::pin, Base::splat;
  using typename Base::Reg;
  using Integers = SimdLane<Signed<8 * sizeof(T)>>;
  static constexpr LaneModel model = simd_model(word_type<T>);

  /// Runs under round-to-nearest with traps off, and then gives the caller's state back.
  static void run(auto... kernel_and_arguments) {
    const unsigned state = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_EXCEPT_INEXACT);  // so that no value decides when it is raised
    Base::run(kernel_and_arguments...);
    _mm_setcsr(state);
  }

  template <class Stored>
  static Reg load(const Stored* p) {
    if constexpr (std::is_same_v<Stored, T>) {
      return Base::load(p);
    } else {
      return subtract(pin(batch_of<T>(Integers::load(p) + raw(splat(shifter)))), splat(shifter));
    }
  }
  template <class Stored>
  static void store(Stored* p, const Reg& x) {
    if constexpr (std::is_same_v<Stored, T>) {
      Base::store(p, x);
    } else {
      Integers::store(p, raw(add(pin(x), splat(shifter))) - raw(splat(shifter)));
    }
  }
  static Reg broadcast(const T* p) { return splat(*p); }

  static Reg add(const Reg& a, const Reg& b) { return pin(a + b); }
  static Reg subtract(const Reg& a, const Reg& b) { return pin(a - b); }
  static Reg fold_up(const Reg& x, const Reg& c) { return pin(select(x < splat(0), x + c, x)); }
  static Reg fold_down(const Reg& x, const Reg& c) { return fold_up(subtract(x, c), c); }

  static Halves<Reg> mul_wide(const Reg& a, const Reg& b) {
    const Reg rounded = pin(a * b);
    return {fused<X86Op::fused_minus>(a, b, rounded), rounded};
  }
  static Reg nearest_remainder(const Reg& x, const Reg& reciprocal, const Reg& q) {
    const Reg shifted = fused<X86Op::fused_plus>(x, reciprocal, splat(shifter));
    return fused<X86Op::fused_from>(subtract(shifted, splat(shifter)), q, x);
  }

 private:
  /// Adding it rounds a number below 2^51 to an integer, which then stands in the low bits.
  static constexpr T shifter = 0x1.8p52;

  static auto raw(const Reg& x) { return batch_of<std::uint64_t>(x); }
  template <X86Op Op>
  static Reg fused(const Reg& a, const Reg& b, const Reg& c) {
    return pin(x86<Op, T, T>(a, b, c));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
#endif
