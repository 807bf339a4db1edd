// The Cortex-M4 vector of one signed 32-bit coefficient.
#pragma once

#include "ntt/arch/arm/cortex_m4_registers.hpp"

#ifdef NTT_CORTEX_M4
NTT_DETAIL_BEGIN

struct CortexM4Word : ScalarVec<std::int32_t>, CortexM4Registers {
  static constexpr VecModel model = cortex_m4_model(word_type<Word>);

  static Reg cond_add(Reg x, Reg c) {
    Reg amount;
    asm("and %0, %1, %2, asr #31" : "=r"(amount) : "r"(c), "r"(x));
    return add(x, amount);
  }
  static Reg cond_sub(Reg x, Reg c) {
    Reg difference;  // by the register that holds c, where the compiler would build the constant anew
    asm("sub %0, %1, %2" : "=r"(difference) : "r"(x), "r"(c));
    return cond_add(difference, c);
  }

  static Reg mul_rounded(Reg a, Reg b) {
    Reg high;
    asm("smmulr %0, %1, %2" : "=r"(high) : "r"(a), "r"(b));
    return high;
  }
  /// It takes one cycle, so the shifts and sums that the compiler prefers for a constant are slower.
  static Reg mul_low(Reg a, Reg b) {
    asm("" : "+r"(b));
    return ScalarVec::mul_low(a, b);
  }

  /// t / 2^32 (mod q), given 1 / q (mod 2^32).
  static Reg reduce_montgomery(Wide t, Reg inverse, Reg q) {
    Halves<Reg> x{bits<0>(t), bits<32>(t)};
    Reg multiple;
    asm("mul %2, %0, %3\n\tsmlal %0, %1, %2, %4"
        : "+r"(x.low), "+r"(x.high), "=&r"(multiple)
        : "r"(subtract(0, inverse)), "r"(q));
    return x.high;
  }
  static Reg mul_montgomery(Reg a, Reg w, Reg inverse, Reg q) {
    return reduce_montgomery(mul_wide_apart(a, w), inverse, q);
  }

  /// In two separate words, since the compiler would keep a 64-bit integer in neighbouring registers.
  static Wide mul_wide_apart(Reg a, Reg b) {
    Halves<Raw> t;
    asm volatile("smull %0, %1, %2, %3" : "=r"(t.low), "=r"(t.high) : "r"(a), "r"(b));
    return static_cast<Wide>(RawWide{t.high} << 32 | t.low);
  }
  static Wide mul_add_wide(Wide sum, Reg a, Reg b) {
    Halves<Raw> t{static_cast<Raw>(sum), static_cast<Raw>(sum >> 32)};
    asm volatile("smlal %0, %1, %2, %3" : "+r"(t.low), "+r"(t.high) : "r"(a), "r"(b));
    return static_cast<Wide>(RawWide{t.high} << 32 | t.low);
  }

  /// a w - quotient q.
  static Reg mul_subtract(Reg a, Reg w, Reg quotient, Reg q) {
    asm("mul %0, %0, %1\n\tmls %0, %2, %3, %0" : "+&r"(a) : "r"(w), "r"(quotient), "r"(q));
    return a;
  }
};

NTT_DETAIL_END
#endif
