// What xsimd lacks on NEON: high-half and widening products.
#pragma once

#include "ntt/arch/arm/neon_model.hpp"
#include "ntt/arch/simd_registers.hpp"

#if defined(NTT_HAS_SIMD) && defined(__aarch64__)
NTT_DETAIL_BEGIN

constexpr VecModel simd_model(WordType word) { return neon_model(word); }

NTT_KERNEL_BEGIN

template <class T>
struct SimdVec : SimdRegisters<T> {
  using Base = SimdRegisters<T>;
  using Base::word_bits;
  using typename Base::Reg;
  using Twice = Unsigned<2 * word_bits>;
  static constexpr VecModel model = simd_model(word_type<T>);

  /// Double-width values of the first and of the second half of the coefficients.
  struct Wide {
    Batch<Twice> first;
    Batch<Twice> second;
  };

  static Reg broadcast(const T* p) { return Base::splat(*p); }
  static Reg constant(T x) { return Base::pin(Base::splat(x)); }

  /// It saturates only where both are the lowest word, and no reciprocal is.
  static Reg mul_rounded(const Reg& a, const Reg& b) {
    if constexpr (word_bits == 16) {
      return vreinterpretq_u16_s16(vqrdmulhq_s16(batch_of<T>(a), batch_of<T>(b)));
    } else {
      return vreinterpretq_u32_s32(vqrdmulhq_s32(batch_of<T>(a), batch_of<T>(b)));
    }
  }
  static Reg mul_high(const Reg& a, const Reg& b) { return bits<word_bits>(mul_wide(a, b)); }

  static Wide mul_wide(const Reg& a, const Reg& b) {
    const Batch<T> x = batch_of<T>(a);
    const Batch<T> y = batch_of<T>(b);
    if constexpr (std::is_same_v<T, std::int16_t>) {
      return wide(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
    } else if constexpr (std::is_same_v<T, std::uint16_t>) {
      return wide(vmull_u16(vget_low_u16(x), vget_low_u16(y)), vmull_high_u16(x, y));
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      return wide(vmull_s32(vget_low_s32(x), vget_low_s32(y)), vmull_high_s32(x, y));
    } else {
      return wide(vmull_u32(vget_low_u32(x), vget_low_u32(y)), vmull_high_u32(x, y));
    }
  }
  static Wide add_wide(const Wide& a, const Wide& b) { return {a.first + b.first, a.second + b.second}; }

  template <int Shift>
  static Reg bits(const Wide& t) {
    if constexpr (Shift % word_bits == 0) {
      return Base::template shuffle<every_other(Shift / word_bits)>(batch_of<Unsigned<word_bits>>(t.first),
                                                                    batch_of<Unsigned<word_bits>>(t.second));
    } else {
      return bits<0>({t.first >> Shift, t.second >> Shift});
    }
  }

  /// (t - m q) / 2^bits, where m is the low half of `multiple`.
  static Reg cancel_low(const Wide& t, const Wide& multiple, const Reg& q) {
    return cancel_low(t, bits<0>(multiple), q);
  }
  static Reg cancel_low(const Wide& t, const Reg& m, const Reg& q) {
    const Wide product = mul_wide(m, q);
    return bits<word_bits>({t.first - product.first, t.second - product.second});
  }
  static Reg mul_wide_low(const Wide& t, const Reg& c) { return bits<0>(t) * c; }

 private:
  static Wide wide(auto first, auto second) { return {batch_of<Twice>(first), batch_of<Twice>(second)}; }

  static constexpr Indices every_other(int first) {
    Indices indices{};
    for (int i = 0; i < Base::width; ++i) indices.from[i] = static_cast<std::uint8_t>(first + 2 * i);
    return indices;
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
#endif
