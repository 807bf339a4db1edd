// NEON's vectors of integers.
#pragma once

#include "ntt/arch/arm/neon_fields.hpp"
#include "ntt/arch/scalar.hpp"

#ifdef NTT_HAS_NEON
NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// All but the products.
template <class T>
struct NeonWords : NeonRegisters<T, std::make_unsigned_t<T>> {
  using Held = std::make_unsigned_t<T>;
  using Base = NeonRegisters<T, Held>;
  using typename Base::Reg;
  static constexpr int word_bits = 8 * sizeof(T);

  static Reg broadcast(const T* p) { return Base::splat(*p); }
  static Reg constant(T x) { return Base::pin(Base::splat(x)); }

  static Reg add(Reg a, Reg b) { return a + b; }
  static Reg subtract(Reg a, Reg b) { return a - b; }
  static Reg mul_low(Reg a, Reg b) { return a * b; }
  static Reg bit_and(Reg a, Reg b) { return a & b; }

  template <int Shift>
  static Reg shift_right(Reg x) {
    return as_lanes<Held>(as_lanes<T>(x) >> Shift);
  }
  static Reg shift_left(Reg x, int count) { return x << count; }
  static Reg shift_right_by(Reg x, int count) { return as_lanes<Held>(as_lanes<T>(x) >> count); }
  static Reg sign_mask(Reg x) { return as_lanes<Held>(as_lanes<Signed<word_bits>>(x) >> (word_bits - 1)); }
  static Reg minimum(Reg a, Reg b) {
    return as_lanes<Held>(lesser(as_lanes<T>(a), as_lanes<T>(Base::pin(b))));
  }
  static Reg maximum(Reg a, Reg b) {
    const auto x = as_lanes<T>(a);
    const auto y = as_lanes<T>(b);
    return as_lanes<Held>(x > y ? x : y);
  }
  static Reg add_if_below(Reg x, Reg a, Reg b, Reg c) { return x + (as_lanes<Held>(a < b) & c); }

  /// Of the two candidates, a negative one is the greater when read as unsigned.
  static Reg cond_sub(Reg x, Reg c) { return lesser(Base::pin(x - c), x); }
  static Reg cond_add(Reg x, Reg c) { return lesser(x, Base::pin(x + c)); }

 private:
  template <class Lanes>
  static Lanes lesser(Lanes a, Lanes b) {
    return a < b ? a : b;
  }
};

template <class T>
struct NeonVec : NeonWords<T> {
  using Base = NeonWords<T>;
  using Base::word_bits;
  using typename Base::Held;
  using typename Base::Reg;
  using Twice = Unsigned<2 * word_bits>;

  /// Double-width values of the first and of the second half of the coefficients.
  struct Wide {
    NeonLanes<Twice> first;
    NeonLanes<Twice> second;
  };

  /// It saturates only where both are the lowest word, and no reciprocal is.
  static Reg mul_rounded(Reg a, Reg b) {
    if constexpr (word_bits == 16) {
      return as_lanes<Held>(vqrdmulhq_s16(as_lanes<T>(a), as_lanes<T>(b)));
    } else {
      return as_lanes<Held>(vqrdmulhq_s32(as_lanes<T>(a), as_lanes<T>(b)));
    }
  }
  static Reg mul_high(Reg a, Reg b) { return bits<word_bits>(mul_wide(a, b)); }

  static Wide mul_wide(Reg a, Reg b) {
    const NeonLanes<T> x = as_lanes<T>(a);
    const NeonLanes<T> y = as_lanes<T>(b);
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
      return Base::template shuffle<every_other(Shift / word_bits)>(as_lanes<Held>(t.first),
                                                                    as_lanes<Held>(t.second));
    } else {
      return bits<0>({t.first >> Shift, t.second >> Shift});
    }
  }

  /// (t - m q) / 2^bits, where m is the low half of `multiple`.
  static Reg cancel_low(const Wide& t, const Wide& multiple, Reg q) {
    return cancel_low(t, bits<0>(multiple), q);
  }
  static Reg cancel_low(const Wide& t, Reg m, Reg q) {
    const Wide product = mul_wide(m, q);
    return bits<word_bits>({t.first - product.first, t.second - product.second});
  }
  static Reg mul_wide_low(const Wide& t, Reg c) { return bits<0>(t) * c; }

  template <int D>
  static constexpr bool has_fields = std::is_unsigned_v<T> && D <= word_bits;
  template <int D, int Part>
  static Reg read_fields(const std::uint8_t* bytes) {
    return NeonFields<T, D>::template read<Part>(bytes);
  }
  template <int D>
  static void write_fields(std::uint8_t* bytes, auto... parts) {
    NeonFields<T, D>::write(bytes, parts...);
  }
  static T* store_up_to(T* to, Reg x, Reg last) { return keep_up_to<T>(to, x, last); }

 private:
  static Wide wide(auto first, auto second) { return {as_lanes<Twice>(first), as_lanes<Twice>(second)}; }

  static constexpr Indices every_other(int first) {
    Indices indices{};
    for (int i = 0; i < Base::model.width; ++i) indices.from[i] = static_cast<std::uint8_t>(first + 2 * i);
    return indices;
  }
};

/// These add, and carry numbers to and from doubles. Their product goes lane by lane.
template <std::integral T>
  requires(sizeof(T) == 8)
struct NeonVec<T> : NeonWords<T> {
  using typename NeonWords<T>::Reg;

  static Halves<Reg> mul_wide(Reg a, Reg b) {
    const auto high = [&](int lane) {
      return static_cast<std::uint64_t>(
          ScalarVec<T>::mul_high(static_cast<T>(a[lane]), static_cast<T>(b[lane])));
    };
    return {a * b, Reg{high(0), high(1)}};
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
#endif
