// The Cortex-M4 back end: one 32-bit coefficient in a register, or two of 16 bits under the DSP instructions.
#pragma once

#include "ntt/arch/scalar.hpp"

#if defined(__ARM_FEATURE_DSP) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)
#define NTT_CORTEX_M4
#endif

NTT_DETAIL_BEGIN

/// Of 14 free registers, a tile takes eight, and the rest hold a twiddle, constants and a pointer.
constexpr LaneModel cortex_m4_model(WordType word) {
  if (word == word_type<std::int16_t>) {
    return {.word = word,
            .width = 2,
            .largest_tile = 16,
            .sums_wide = true,
            .has_middle = true,
            .in_order = true,
            .cost = {.mul_low = 3,
                     .mul_high = 3,
                     .fold = 2,
                     .term = 5,
                     .halves = 1,
                     .memory = 3,
                     .montgomery = 7,
                     .plantard = 5}};
  }
  if (word == word_type<std::int32_t>) {
    return {.word = word,
            .width = 1,
            .largest_tile = 16,
            .rounding_shift = 32,
            .short_block = 4,
            .sums_wide = true,
            .divides = true,
            .in_order = true,
            .short_twiddles = true,
            .cost = {.fold = 2, .term = 5, .memory = 3, .montgomery = 3}};
  }
  return scalar_model(word, 32, 64);
}

#ifdef NTT_CORTEX_M4

/// What kernel/ordered.hpp asks of a lane. The floating-point registers, if any, are its spare storage.
struct CortexM4Registers {
#ifdef __ARM_FP
#define NTT_MOVE "vmov %0, %1"
#define NTT_SPARE "t"
  using Spare = float;
  static constexpr int spares = 32;
#else
#define NTT_MOVE "mov %0, %1"
#define NTT_SPARE "r"
  using Spare = std::uint32_t;
  static constexpr int spares = 0;
#endif

  /// x is in a register here, and the compiler moves no instruction across.
  template <class T>
  static T settle(T x) {
    asm volatile("" : : "r"(x));
    return x;
  }
  template <class T>
  static Spare park(T x) {
    Spare spare;
    asm volatile(NTT_MOVE : "=" NTT_SPARE(spare) : "r"(x));
    return spare;
  }
  template <class T>
  static T unpark(Spare spare) {
    T x;
    asm volatile(NTT_MOVE : "=r"(x) : NTT_SPARE(spare));
    return x;
  }
  /// Four aligned bytes.
  static Spare load_spare(const void* p) {
    using Aliased [[gnu::may_alias]] = Spare;
    const Spare spare = *static_cast<const Aliased*>(p);
    asm volatile("" : : NTT_SPARE(spare));
    return spare;
  }
#undef NTT_MOVE
#undef NTT_SPARE
};

struct CortexM4Word : ScalarLane<std::int32_t>, CortexM4Registers {
  static constexpr LaneModel model = cortex_m4_model(word_type<Word>);

  static Reg fold_up(Reg x, Reg c) {
    Reg amount;
    asm("and %0, %1, %2, asr #31" : "=r"(amount) : "r"(c), "r"(x));
    return add(x, amount);
  }
  static Reg fold_down(Reg x, Reg c) {
    Reg difference;  // by the register that holds c, where the compiler would build the constant anew
    asm("sub %0, %1, %2" : "=r"(difference) : "r"(x), "r"(c));
    return fold_up(difference, c);
  }

  static Reg mul_rounded(Reg a, Reg b) {
    Reg high;
    asm("smmulr %0, %1, %2" : "=r"(high) : "r"(a), "r"(b));
    return high;
  }
  /// It takes one cycle, so the shifts and sums that the compiler prefers for a constant are slower.
  static Reg mul_low(Reg a, Reg b) {
    asm("" : "+r"(b));
    return ScalarLane::mul_low(a, b);
  }

  /// t / 2^32 (mod q), given 1 / q (mod 2^32).
  static Reg narrow_montgomery(Wide t, Reg inverse, Reg q) {
    Halves<Reg> x{bits<0>(t), bits<32>(t)};
    Reg multiple;
    asm("mul %2, %0, %3\n\tsmlal %0, %1, %2, %4"
        : "+r"(x.low), "+r"(x.high), "=&r"(multiple)
        : "r"(subtract(0, inverse)), "r"(q));
    return x.high;
  }
  static Reg mul_montgomery(Reg a, Reg w, Reg inverse, Reg q) {
    return narrow_montgomery(mul_wide_apart(a, w), inverse, q);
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

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NTT_INSTRUCTION(name, text)                   \
  static Reg name(Reg a, Reg b) {                     \
    Reg result;                                       \
    asm(text : "=r"(result) : "r"(a), "r"(b) : "cc"); \
    return result;                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

struct CortexM4Pair : CortexM4Registers {
  using Word = std::int16_t;
  using Reg = std::uint32_t;
  static constexpr LaneModel model = cortex_m4_model(word_type<Word>);

  /// The products of the first coefficients, and of the second.
  struct Wide {
    Reg first;
    Reg second;
  };

  template <class Kernel, class... Arguments>
  NTT_ENTRY static void run(Kernel kernel, Arguments... arguments) {
    kernel(arguments...);
  }

  template <class Stored>
  static Reg load(const Stored* p) {
    if constexpr (sizeof(Stored) == sizeof(Word)) {
      Reg x;
      __builtin_memcpy(&x, p, sizeof x);
      return x;
    } else {
      return bottoms(static_cast<Reg>(p[0]), static_cast<Reg>(p[1]));
    }
  }
  template <class Stored>
  static void store(Stored* p, Reg x) {
    if constexpr (sizeof(Stored) == sizeof(Word)) {
      __builtin_memcpy(p, &x, sizeof x);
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
  static Reg sign_mask(Reg x) { return shift_right<15>(x); }

  /// Adding c carries exactly where x is negative, and `sel` reads the carries.
  static Reg fold_up(Reg x, Reg c) {
    Reg result;
    asm("uadd16 %0, %1, %2\n\tsel %0, %0, %1" : "=&r"(result) : "r"(x), "r"(c) : "cc");
    return result;
  }
  static Reg fold_down(Reg x, Reg c) {
    Reg result;
    asm("usub16 %0, %1, %2\n\tsel %0, %0, %1" : "=&r"(result) : "r"(x), "r"(c) : "cc");
    return result;
  }

  static Wide mul_wide(Reg a, Reg b) { return {mul_bottoms(a, b), mul_tops(a, b)}; }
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

  template <Indices I>
  static Reg shuffle(Reg a, Reg b) {
    const Reg first = I.from[0] < 2 ? a : b;
    const Reg second = I.from[1] < 2 ? a : b;
    if constexpr (I.from[0] % 2 == I.from[1] % 2) {
      return I.from[0] % 2 == 0 ? bottoms(first, second) : tops(first, second);
    } else {
      return I.from[0] % 2 == 0 ? bottom_and_top(first, second) : first >> 16 | second << 16;
    }
  }

 private:
  NTT_INSTRUCTION(bottoms, "pkhbt %0, %1, %2, lsl #16")
  NTT_INSTRUCTION(tops, "pkhtb %0, %2, %1, asr #16")
  NTT_INSTRUCTION(bottom_and_top, "pkhbt %0, %1, %2")
  NTT_INSTRUCTION(mul_bottoms, "smulbb %0, %1, %2")
  NTT_INSTRUCTION(mul_tops, "smultt %0, %1, %2")

  static Reg mul_add_bottoms(Reg a, Reg b, Reg sum) {
    Reg result;
    asm("smlabb %0, %1, %2, %3" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
    return result;
  }
};

#undef NTT_INSTRUCTION

#endif

struct CortexM4Arch : ScalarArch {
  static constexpr const char* name = "cortex-m4";
  static constexpr int scratch_budget = 16384;

#ifdef NTT_CORTEX_M4
  template <class Word>
  using Single = std::conditional_t<std::is_same_v<Word, std::int32_t>, CortexM4Word, ScalarLane<Word>>;
  template <class Word>
  using Lane = std::conditional_t<std::is_same_v<Word, std::int16_t>, CortexM4Pair, Single<Word>>;
#else
  static constexpr bool built = false;
#endif

  static constexpr LaneModel lane_model(WordType word) { return cortex_m4_model(word); }
  static constexpr LaneModel single_model(WordType word) {
    return word.bits == 16 ? scalar_model(word, 32, 64) : cortex_m4_model(word);
  }
};

NTT_DETAIL_END
