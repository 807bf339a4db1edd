// Simd's vectors on SSE, AVX2 and AVX-512, with the products that no operator gives: high-half, widening,
// fused.
#pragma once

#include "ntt/arch/simd_registers.hpp"
#include "ntt/arch/x86/avx2.hpp"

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
constexpr VecModel simd_model(WordType word) {
  if (word == word_52 || (word.bits == 64 && simd_bytes == 16) || (word.is_float && !simd_has_fma)) return {};
  VecModel vec = avx2_model(word);
  vec.width = 8 * simd_bytes / word.bits;
  if (vec.unpack_step >= 0) vec.unpack_step = simd_bytes / 32;  // the first within 128 bits
  if (!simd_has_sse4) {
    vec.rounding_shift = 0;
    vec.cost.cond_sub = 4;
    if (word == word_type<std::int32_t>) return {};  // SSE2 multiplies only unsigned ones
  }
  return vec;
}

NTT_KERNEL_BEGIN
// g++ 12 warns of the undefined register that its own AVX-512 intrinsics pass along.
NTT_ALLOW_UNINITIALIZED_BEGIN

enum class X86Op : std::uint8_t { high, rounded, dot, even, mul_add, mul_less, less_mul };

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
  if constexpr (Op == X86Op::mul_add) return NTT_X86(fmadd_pd)(a, b, c...);
  if constexpr (Op == X86Op::mul_less) return NTT_X86(fmsub_pd)(a, b, c...);
  if constexpr (Op == X86Op::less_mul) return NTT_X86(fnmadd_pd)(a, b, c...);
}

/// That on batches, giving words of type Result. An emulated batch is several of the machine's registers.
template <X86Op Op, class T, class Result, class... Operand>
Batch<Result> x86(const Operand&... operands) {
#ifdef NTT_SIMD_EMULATED
  struct Pieces {
    decltype(x86_register<T>()) at[simd_bytes / sizeof(NTT_X86_TYPE(i))];
  } result{};
  for (std::size_t i = 0; i < std::size(result.at); ++i)
    result.at[i] = x86_instruction<Op, T>(NTT_BIT_CAST(Pieces, operands).at[i]...);
  return batch_of<Result>(result);
#else
  return batch_of<Result>(x86_instruction<Op, T>(NTT_BIT_CAST(decltype(x86_register<T>()), operands)...));
#endif
}

template <class T>
struct SimdWords : SimdRegisters<T> {
  using Base = SimdRegisters<T>;
  using Base::load, Base::pin, Base::width, Base::word_bits;
  using typename Base::Reg;
  using Held = Unsigned<word_bits>;
  using Twice = Unsigned<2 * word_bits>;
  static constexpr VecModel model = simd_model(word_type<T>);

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
  static Reg cond_add(const Reg& x, const Reg& c) {
    if constexpr (lacks_64_bit_order) {
      return unless_negative(x, x + c);
    } else {
      return Base::cond_add(x, c);
    }
  }
  static Reg cond_sub(const Reg& x, const Reg& c) {
    if constexpr (lacks_64_bit_order) {
      return unless_negative(x - c, x);
    } else {
      return Base::cond_sub(x, c);
    }
  }

  static Reg mul_rounded(const Reg& a, const Reg& b) { return x86<X86Op::rounded, T, Held>(a, b); }

 protected:
  static Reg mul_high_16(const Reg& a, const Reg& b) { return x86<X86Op::high, T, Held>(a, b); }
  static Reg dot_16(const Reg& a, const Reg& b) { return x86<X86Op::dot, T, Held>(a, b); }
  static Reg mul_even(const Reg& a, const Reg& b) {
    return x86<X86Op::even, std::conditional_t<word_bits == 32, T, Held>, Held>(a, b);
  }
  static Reg odd(const Factor& x) { return x.halves; }
  static Reg odd(const Reg& x) {
    const auto halves = batch_of<std::uint32_t>(x);
    return batch_of<Held>(
        SimdRegisters<std::uint32_t>::template permute<std::uint32_t, pattern(1, 1, simd_bytes / 4)>(
            halves, halves, std::make_integer_sequence<int, simd_bytes / 4>{}));
  }

  static Reg add_pairs(const Reg& a, const Reg& b) {
    return batch_of<Held>(batch_of<Twice>(a) + batch_of<Twice>(b));
  }
  static Reg subtract_pairs(const Reg& a, const Reg& b) {
    return batch_of<Held>(batch_of<Twice>(a) - batch_of<Twice>(b));
  }
  template <int Shift>
  static Reg shift_pairs(const Reg& x) {
    if constexpr (Shift > 0) return batch_of<Held>(batch_of<Twice>(x) << Shift);
    if constexpr (Shift < 0) return batch_of<Held>(batch_of<Twice>(x) >> -Shift);
    return x;
  }
  static Reg join(const Reg& x, const Reg& y) {
    return Base::template permute<Held, pattern(0, width + 1)>(x, y,
                                                               std::make_integer_sequence<int, width>{});
  }
  template <int Shift>
  static Reg funnel(const Reg& low, const Reg& high) {
    return low >> Shift | high << (word_bits - Shift);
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
    copy_memory(&x, p, sizeof x);
    return batch_of<Held>(Batch<Unit>::broadcast(x));
  }
  static Reg unaligned(const char* p) {
    Vector<char, sizeof(Reg)> bytes;
    copy_memory(&bytes, p, sizeof bytes);
    return NTT_BIT_CAST(Reg, bytes);
  }

  static Reg unless_negative(const Reg& x, const Reg& otherwise) {
    const auto signs = batch_of<double>(x).data;
    return batch_of<Held>(_mm256_blendv_pd(signs, batch_of<double>(otherwise).data, signs));
  }
};

template <class T>
struct SimdReals : SimdRegisters<T, T> {
  using Base = SimdRegisters<T, T>;
  using Base::pin;
  using typename Base::Reg;
  static constexpr VecModel model = simd_model(word_type<T>);

  static Reg add(const Reg& a, const Reg& b) { return pin(a + b); }
  static Reg subtract(const Reg& a, const Reg& b) { return pin(a - b); }
  static Reg cond_add(const Reg& x, const Reg& c) { return pin({x.data < 0 ? x.data + c.data : x.data}); }

 protected:
  static auto to_bits(const Reg& x) { return batch_of<std::uint64_t>(x); }
  static Reg from_bits(const Batch<std::uint64_t>& x) { return batch_of<T>(x); }
  static Reg multiply(const Reg& a, const Reg& b) { return pin(a * b); }
  static Reg mul_add(const Reg& a, const Reg& b, const Reg& c) {
    return pin(x86<X86Op::mul_add, T, T>(a, b, c));
  }
  static Reg mul_less(const Reg& a, const Reg& b, const Reg& c) {
    return pin(x86<X86Op::mul_less, T, T>(a, b, c));
  }
  static Reg less_mul(const Reg& a, const Reg& b, const Reg& c) {
    return pin(x86<X86Op::less_mul, T, T>(a, b, c));
  }
};

template <class T>
struct SimdVec : X86Integers<SimdWords<T>> {};
template <std::floating_point T>
struct SimdVec<T> : X86Doubles<SimdReals<T>, SimdVec<Signed<8 * sizeof(T)>>> {};

NTT_WARNINGS_END
NTT_KERNEL_END
NTT_DETAIL_END
#endif
