// The Cortex-M4 vector of two signed 16-bit coefficients, under the DSP instructions.
#pragma once

#include "ntt/arch/arm/cortex_m4_registers.hpp"

#ifdef NTT_CORTEX_M4
NTT_DETAIL_BEGIN

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NTT_INSTRUCTION(name, text)                   \
  static Reg name(Reg a, Reg b) {                     \
    Reg result;                                       \
    asm(text : "=r"(result) : "r"(a), "r"(b) : "cc"); \
    return result;                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

struct CortexM4Pair : PlainEntry, CortexM4Registers {
  using Word = std::int16_t;
  using Reg = std::uint32_t;
  static constexpr VecModel model = cortex_m4_model(word_type<Word>);

  /// The products of the first coefficients, and of the second.
  struct Wide {
    Reg first;
    Reg second;
  };

  template <class Stored>
  static Reg load(const Stored* p) {
    if constexpr (sizeof(Stored) == sizeof(Word)) {
      Reg x;
      copy_memory(&x, p, sizeof x);
      return x;
    } else {
      return bottoms(static_cast<Reg>(p[0]), static_cast<Reg>(p[1]));
    }
  }
  template <class Stored>
  static void store(Stored* p, Reg x) {
    if constexpr (sizeof(Stored) == sizeof(Word)) {
      copy_memory(p, &x, sizeof x);
    } else {
      p[0] = static_cast<Stored>(static_cast<Word>(x));
      p[1] = static_cast<Stored>(static_cast<Word>(x >> 16));
    }
  }
  static Reg splat(Word x) { return Reg{static_cast<std::uint16_t>(x)} * 0x10001; }
  static Reg broadcast(const Word* p) { return splat(*p); }

  NTT_INSTRUCTION(add, "uadd16 %0, %1, %2")
  NTT_INSTRUCTION(subtract, "usub16 %0, %1, %2")
  static Reg bit_and(Reg a, Reg b) { return a & b; }
  template <int Shift>
  static Reg shift_right(Reg a) {
    return tops(static_cast<Reg>(static_cast<std::int32_t>(a << 16) >> Shift),
                static_cast<Reg>(static_cast<std::int32_t>(a) >> Shift));
  }
  static Reg shift_left(Reg a, int count) { return bottom_and_top(a << count, (a & 0xffff0000) << count); }
  // A subtraction sets a flag for each half that is not below zero, and `sel` reads them.
  static Reg minimum(Reg a, Reg b) { return unless_less(b, a, a, b); }
  static Reg maximum(Reg a, Reg b) { return unless_less(a, b, a, b); }
  static Reg unless_less(Reg x, Reg otherwise, Reg a, Reg b) {
    Reg result;
    asm("ssub16 %0, %1, %2\n\tsel %0, %3, %4"
        : "=&r"(result)
        : "r"(a), "r"(b), "r"(x), "r"(otherwise)
        : "cc");
    return result;
  }
  static Reg add_if_below(Reg x, Reg a, Reg b, Reg c) {
    Reg result;
    asm("usub16 %0, %1, %2\n\tsel %0, %3, %4"
        : "=&r"(result)
        : "r"(a), "r"(b), "r"(x), "r"(add(x, c))
        : "cc");
    return result;
  }
  static Reg sign_mask(Reg x) { return shift_right<15>(x); }

  /// Adding c carries exactly where x is negative, and `sel` reads the carries.
  static Reg cond_add(Reg x, Reg c) {
    Reg result;
    asm("uadd16 %0, %1, %2\n\tsel %0, %0, %1" : "=&r"(result) : "r"(x), "r"(c) : "cc");
    return result;
  }
  static Reg cond_sub(Reg x, Reg c) {
    Reg result;
    asm("usub16 %0, %1, %2\n\tsel %0, %0, %1" : "=&r"(result) : "r"(x), "r"(c) : "cc");
    return result;
  }

  static Wide mul_wide(Reg a, Reg b) { return {mul_bottoms(a, b), mul_tops(a, b)}; }
  static Wide dot(Reg a, Reg for_even, Reg for_odd) {
    return {sum_of_products(a, for_even), sum_of_products(a, for_odd)};
  }
  static Wide add_wide(Wide a, Wide b) { return {a.first + b.first, a.second + b.second}; }
  template <int Shift>
  static Reg bits(Wide t) {
    return Shift == 16 ? tops(t.first, t.second) : bottoms(t.first >> Shift, t.second >> Shift);
  }
  static Reg mul_low(Reg a, Reg b) { return bits<0>(mul_wide(a, b)); }
  static Reg mul_high(Reg a, Reg b) { return bits<16>(mul_wide(a, b)); }

  /// These two take the same constant in both halves of c and of q.
  static Wide mul_wide_low(Wide t, Reg c) { return {mul_bottoms(t.first, c), mul_bottoms(t.second, c)}; }
  static Reg cancel_low(Wide t, Wide multiple, Reg q) {
    const Reg minus_q = 0 - q;
    return tops(mul_add_bottoms(multiple.first, minus_q, t.first),
                mul_add_bottoms(multiple.second, minus_q, t.second));
  }

  /// The top word of (h + 2) q, where h is the top word of a times the entry, modulo 2^32.
  template <bool PerLane>
  static Reg mul_plantard(Reg a, const Word* entry, Word q) {
    const Reg first = PerLane ? bottoms(load(entry), load(entry + 2)) : load(entry);
    const Reg second = PerLane ? tops(load(entry), load(entry + 2)) : first;
    const auto twice_q = static_cast<Reg>(2 * q);
    Reg bottom;
    Reg top;
    asm("smulwb %0, %1, %2" : "=r"(bottom) : "r"(first), "r"(a));
    asm("smulwt %0, %1, %2" : "=r"(top) : "r"(second), "r"(a));
    return tops(mul_add_bottoms(bottom, splat(q), twice_q), mul_add_bottoms(top, splat(q), twice_q));
  }

  template <Indices Picks>
  static Reg shuffle(Reg a, Reg b) {
    const Reg first = Picks.from[0] < 2 ? a : b;
    const Reg second = Picks.from[1] < 2 ? a : b;
    if constexpr (Picks.from[0] % 2 == Picks.from[1] % 2) {
      return Picks.from[0] % 2 == 0 ? bottoms(first, second) : tops(first, second);
    } else {
      return Picks.from[0] % 2 == 0 ? bottom_and_top(first, second) : first >> 16 | second << 16;
    }
  }

 private:
  NTT_INSTRUCTION(bottoms, "pkhbt %0, %1, %2, lsl #16")
  NTT_INSTRUCTION(tops, "pkhtb %0, %2, %1, asr #16")
  NTT_INSTRUCTION(bottom_and_top, "pkhbt %0, %1, %2")
  NTT_INSTRUCTION(sum_of_products, "smuad %0, %1, %2")
  NTT_INSTRUCTION(mul_bottoms, "smulbb %0, %1, %2")
  NTT_INSTRUCTION(mul_tops, "smultt %0, %1, %2")

  static Reg mul_add_bottoms(Reg a, Reg b, Reg sum) {
    Reg result;
    asm("smlabb %0, %1, %2, %3" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
    return result;
  }
};

#undef NTT_INSTRUCTION

NTT_DETAIL_END
#endif
