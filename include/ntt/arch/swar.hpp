// SWAR: two coefficients in the two 32-bit fields of an ordinary 64-bit integer, in portable C++.
#pragma once

#include <bit>

#include "ntt/arch/scalar.hpp"

NTT_DETAIL_BEGIN

constexpr VecModel packed_model(WordType word, int mul_top) {
  if (word != word_type<std::uint32_t>) return {};
  return {.word = word,
          .width = 2,
          .dot_terms = 1,
          .sums_wide = true,
          .general = false,
          .packed = true,
          .cost = {.mul_low = 2, .mul_high = mul_top, .cond_sub = 6, .term = 5, .halves = 3, .memory = 4}};
}

/// The operations that a processor may do better than the compiler finds.
struct PortableFields {
  static constexpr int mul_top_cost = 4;

  static std::uint64_t join(std::uint32_t low, std::uint32_t high) { return std::uint64_t{high} << 32 | low; }
  static std::uint64_t low_fields(std::uint64_t a, std::uint64_t b) { return (a & 0xffffffff) | b << 32; }
  static std::uint64_t high_fields(std::uint64_t a, std::uint64_t b) { return a >> 32 | b >> 32 << 32; }

  /// Hides a constant, which compilers would turn into a longer chain of shifts and additions.
  static std::uint64_t times(std::uint64_t a, std::uint32_t c) {
    return low_product(a, opaque(std::uint64_t{c}));
  }

  /// The low 64 bits of a c / 2^32, for a multiple a of 2^Bits.
  template <int Bits>
  static std::uint64_t mul_shifted(std::uint64_t a, std::uint32_t c) {
    return times(a >> Bits, c) >> (32 - Bits);
  }
};

/// Nothing stops a carry between the fields, so a field does not wrap: `add`, `subtract`, `dot` and
/// `add_wide` are right where every field of the result lies in [0, 2^32). The kernels' ranges prove that it
/// does.
template <class Fields>
struct PackedVec : PlainEntry {
  using Word = std::uint32_t;
  using Reg = std::uint64_t;
  using Wide = std::uint64_t;  ///< a product has to fit its field too
  static constexpr VecModel model = packed_model(word_type<Word>, Fields::mul_top_cost);

  /// A multiplier for each field.
  struct Factors {
    Word low;
    Word high;
  };

  template <class Stored>
  static Reg load(const Stored* p) {
    if constexpr (sizeof(Stored) == sizeof(Word)) {
      Reg x = 0;
      copy_memory(&x, p, sizeof x);
      return x;
    } else {
      return Fields::join(ScalarVec<Word>::load(p + low_lane), ScalarVec<Word>::load(p + high_lane));
    }
  }
  template <class Stored>
  static void store(Stored* p, Reg x) {
    if constexpr (sizeof(Stored) == sizeof(Word)) {
      copy_memory(p, &x, sizeof x);
    } else {
      p[low_lane] = static_cast<Stored>(low(x));
      p[high_lane] = static_cast<Stored>(high(x));
    }
  }
  static constexpr Reg splat(Word x) { return Reg{x} << 32 | x; }
  static Reg broadcast(const Word* p) { return splat(*p); }
  template <bool PerLane>
  static auto factor(const Word* entry) {
    if constexpr (PerLane) {
      return Factors{entry[low_lane], entry[high_lane]};
    } else {
      return *entry;
    }
  }

  static Reg add(Reg a, Reg b) { return a + b; }
  static Reg subtract(Reg a, Reg b) { return a - b; }
  static Reg bit_and(Reg a, Reg b) { return a & b; }
  template <int Shift>
  static Reg shift_right(Reg a) {
    return a >> Shift & splat(~Word{0} >> Shift);
  }

  /// |x - c| < 2^31, so adding 2^31 keeps each field in range, and its top bit says whether x >= c.
  static Reg cond_sub(Reg x, Reg c) { return x - (c & below((x + (top_bits - c)) & top_bits)); }
  /// A negative field is one in two's complement. Adding c makes it carry, and that carry is taken back.
  static Reg cond_add(Reg x, Reg c) {
    const Reg signs = x & top_bits;
    return x + (c & below(signs)) - (signs << 1);
  }

  /// Each field times its own factor, modulo 2^32.
  static Reg mul_low(Reg a, Factors c) { return Fields::join(low(a) * c.low, high(a) * c.high); }
  /// Each field times c modulo 2^32, in one product. The high field also gets the low one's carry, which is
  /// less than that field of a, or zero.
  static Reg mul_low(Reg a, Word c) { return Fields::times(a, c); }
  /// The top word of each field times c. Fields are multiples of 2^Bits and c < 2^Bits, so the high field's
  /// product leaves just those bits clear which the low field's top word takes.
  template <int Bits>
  static Reg mul_top(Reg a, Word c) {
    return Fields::template mul_shifted<Bits>(a, c) & splat((Word{1} << Bits) - 1);
  }

  static Wide mul_wide(Reg a, Reg b) { return mul_low(a, Factors{low(b), high(b)}); }
  /// Both fields of x are the same, and `even` already holds the operands of both coefficients.
  static Wide dot(Reg x, Reg even, Reg) { return low_product(even, std::uint64_t{low(x)}); }
  static Wide add_wide(Wide a, Wide b) { return a + b; }

  template <Indices Picks>
  static Reg shuffle(Reg a, Reg b) {
    constexpr int to_low = Picks.from[low_lane];
    constexpr int to_high = Picks.from[high_lane];
    static_assert(to_low % 2 == to_high % 2 || to_low % 2 == low_lane, "two lanes never swap places");
    const Reg x = to_low < 2 ? a : b;
    const Reg y = to_high < 2 ? a : b;
    if constexpr (to_low % 2 != to_high % 2) return (x & 0xffffffff) | (y >> 32 << 32);
    return to_low % 2 == low_lane ? Fields::low_fields(x, y) : Fields::high_fields(x, y);
  }

 private:
  /// Fields lie in the order of memory, so that two words are one load.
  static constexpr int low_lane = std::endian::native == std::endian::little ? 0 : 1;
  static constexpr int high_lane = 1 - low_lane;
  static constexpr Reg top_bits = 0x8000000080000000;

  static Word low(Reg x) { return static_cast<Word>(x); }
  static Word high(Reg x) { return static_cast<Word>(x >> 32); }
  /// From a field's top bit to a mask of the bits below it.
  static Reg below(Reg tops) { return tops - (tops >> 31); }
};

template <class Fields>
struct PackedArch : ScalarArch {
  static constexpr bool partial = true;

  template <class>
  using Vec = PackedVec<Fields>;
  static constexpr VecModel vec_model(WordType word) { return packed_model(word, Fields::mul_top_cost); }
};

struct SwarArch : PackedArch<PortableFields> {
  static constexpr const char* name = "swar";
};

NTT_DETAIL_END
