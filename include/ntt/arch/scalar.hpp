// The portable back end: one coefficient in an ordinary integer.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

#ifdef NTT_HAS_INT128
inline constexpr int widest_product = 128;
using UnsignedInt = NativeUnsigned128;
template <bool IsSigned>
using Integer128 = std::conditional_t<IsSigned, Int, UnsignedInt>;
#else
inline constexpr int widest_product = 64;
template <bool IsSigned>
using Integer128 = Halves<std::uint64_t>;
#endif

constexpr VecModel scalar_model(WordType word, int register_bits = 8 * sizeof(void*),
                                int product_bits = widest_product) {
  if (word.is_float || word == word_52) return {};
  const bool native = 2 * word.bits <= product_bits;
  const bool in_one_register = 2 * word.bits <= register_bits;
  const int extension = word.bits == 16 ? 1 : 0;
  const int high = !native ? 20 : in_one_register ? 2 + extension : 4;
  return {.word = word,
          .width = 1,
          .rounding_shift = word.is_signed && word.bits < 64 ? word.bits : 0,
          .sums_wide = native,
          .has_middle = in_one_register,
          .divides = native,
          .cost = {.mul_low = native ? 1 + extension : 4,
                   .mul_high = high,
                   .cond_sub = 4,
                   .term = in_one_register ? 3 : high + 1,
                   .halves = 1,
                   .memory = 2,
                   .montgomery = native ? high + 4 + extension : 0,
                   .toom_fifths = word.bits > register_bits ? 8 : 4}};
}

template <class T>
struct ScalarVec : PlainEntry {
  using Word = T;
  using Reg = T;
  static constexpr VecModel model = scalar_model(word_type<T>);
  static constexpr int word_bits = model.word.bits;
  static constexpr bool native = model.sums_wide;

  /// Unsigned and at least as wide as int, so that arithmetic on it wraps.
  using Raw = std::conditional_t<word_bits == 64, std::uint64_t, std::uint32_t>;
  template <bool IsSigned>
  using Double = std::conditional_t<word_bits == 64, Integer128<IsSigned>, Integral<2 * word_bits, IsSigned>>;
  using Wide = Double<std::is_signed_v<T>>;
  using RawWide = Double<false>;

  template <class Stored>
  static Reg load(const Stored* p) {
    return static_cast<T>(*p);  // NOLINT(bugprone-signed-char-misuse): a number, not a character
  }
  template <class Stored>
  static void store(Stored* p, Reg x) {
    *p = static_cast<Stored>(x);
  }
  static Reg splat(Word x) { return x; }
  static Reg broadcast(const Word* p) { return *p; }

  static Reg add(Reg a, Reg b) { return static_cast<T>(static_cast<Raw>(a) + static_cast<Raw>(b)); }
  static Reg subtract(Reg a, Reg b) { return static_cast<T>(static_cast<Raw>(a) - static_cast<Raw>(b)); }
  static Reg mul_low(Reg a, Reg b) {
    return static_cast<T>(low_product(static_cast<Raw>(a), static_cast<Raw>(b)));
  }
  static Reg bit_and(Reg a, Reg b) { return static_cast<T>(a & b); }
  template <int Shift>
  static Reg shift_right(Reg a) {
    return static_cast<T>(a >> Shift);
  }

  static Reg shift_left(Reg a, int count) { return static_cast<T>(static_cast<Raw>(a) << count); }
  static Reg shift_right_by(Reg a, int count) { return static_cast<T>(a >> count); }
  static Reg add_if_below(Reg x, Reg a, Reg b, Reg c) {
    using U = std::make_unsigned_t<T>;
    const Raw left = static_cast<U>(a);
    const Raw right = static_cast<U>(b);
    const Raw borrow = (~left & right) | (~(left ^ right) & (left - right));
    return add(x, bit_and(sign_mask(static_cast<T>(borrow)), c));
  }
  static Reg minimum(Reg a, Reg b) {
    return add_if_below(b, unsigned_order(a), unsigned_order(b), subtract(a, b));
  }
  static Reg maximum(Reg a, Reg b) {
    return add_if_below(a, unsigned_order(a), unsigned_order(b), subtract(b, a));
  }
  static Reg unsigned_order(Reg x) {
    return std::is_signed_v<T> ? add(x, static_cast<T>(Raw{1} << (word_bits - 1))) : x;
  }
  static Reg sign_mask(Reg x) {
    return static_cast<T>(opaque(static_cast<std::make_signed_t<T>>(x) >> (word_bits - 1)));
  }
  static Reg cond_add(Reg x, Reg c) { return add(x, bit_and(sign_mask(x), c)); }
  static Reg cond_sub(Reg x, Reg c) { return cond_add(subtract(x, c), c); }

  static Wide mul_wide(Reg a, Reg b) {
    if constexpr (word_bits == 32 && multiplies_in_pieces) {
      return static_cast<Wide>(low_product(static_cast<RawWide>(a), static_cast<RawWide>(b)));
    } else if constexpr (native) {
      return static_cast<Wide>(a) * static_cast<Wide>(b);
    } else {
      const auto x = static_cast<Raw>(a);
      const auto y = static_cast<Raw>(b);
      Raw high = portable_mul_high(x, y);
      if constexpr (std::is_signed_v<T>) {
        high -= (static_cast<Raw>(sign_mask(a)) & y) + (static_cast<Raw>(sign_mask(b)) & x);
      }
      return {low_product(x, y), high};
    }
  }
  static Wide add_wide(Wide a, Wide b) {
    return static_cast<Wide>(static_cast<RawWide>(a) + static_cast<RawWide>(b));
  }
  template <int Shift>
  static Reg bits(Wide t) {
    if constexpr (native) {
      return static_cast<T>(t >> Shift);
    } else if constexpr (Shift % word_bits == 0) {
      return static_cast<T>(Shift == 0 ? t.low : t.high);
    } else {
      return static_cast<T>(t.low >> Shift | t.high << (word_bits - Shift));
    }
  }
  static Reg mul_high(Reg a, Reg b) { return bits<word_bits>(mul_wide(a, b)); }
  static Reg mul_rounded(Reg a, Reg b) {
    return bits<word_bits>(mul_wide(a, b) + (Wide{1} << (word_bits - 1)));
  }

  /// The top word of a times the double word (high, low), modulo the size of a double word.
  static Reg mul_middle(Reg a, Reg low, Reg high) {
    using U = std::make_unsigned_t<T>;
    const RawWide factor = RawWide{static_cast<U>(high)} << word_bits | static_cast<U>(low);
    return bits<word_bits>(static_cast<Wide>(static_cast<RawWide>(static_cast<Wide>(a)) * factor));
  }

  /// (t - m q) / 2^bits, where m is the low half of `multiple`.
  static Reg cancel_low(Wide t, Wide multiple, Reg q) {
    const Wide product = mul_wide(bits<0>(multiple), q);
    if constexpr (model.has_middle) {
      return bits<word_bits>(static_cast<Wide>(static_cast<RawWide>(t) - static_cast<RawWide>(product)));
    } else {
      return subtract(bits<word_bits>(t), bits<word_bits>(product));
    }
  }
  /// Right in the low half only.
  static Wide mul_wide_low(Wide t, Reg c)
    requires native
  {
    return mul_low(bits<0>(t), c);
  }

  /// Variable time: for reduce::Naive alone.
  static Reg remainder(Wide t, Reg q) { return static_cast<T>(t % static_cast<Wide>(q)); }
};

/// A back end names its vectors. Others derive from this one, and replace what they do better.
struct ScalarArch {
  static constexpr const char* name = "scalar";
  static constexpr bool built = true;    ///< this build holds it
  static constexpr bool certain = true;  ///< and every processor that runs this build has it
  static constexpr int scratch_budget = sizeof(void*) == 8 ? 24576 : 12288;
  static constexpr bool partial = false;
  static constexpr bool follows_flags = false;  ///< its vectors depend on the build, so they fix no format
  /// Whether a matrix of polynomials loses little by going through its ring's spectra, which saves kernels.
  static constexpr bool multiplies_matrices_as_spectra = true;
  /// It widens the next back end in a list, and stands back wherever it would gain nothing.
  static constexpr bool widens = false;
  /// Whether a back end that widens is worth planning for.
  static constexpr bool may_gain(std::uint64_t /*q*/) { return true; }
  static bool available() { return true; }
  /// Whether it is there, and the quickest choice for a ring of this size.
  static bool preferred(std::size_t /*bytes*/) { return true; }

  template <class Word>
  using Vec = ScalarVec<Word>;
  template <class Word>
  using Single = ScalarVec<Word>;
  /// Vectors for element-wise work: of several coefficients, and of one.
  template <class Word>
  using Many = ScalarVec<Word>;
  template <class Word>
  using One = ScalarVec<Word>;

  /// Runs a caller's loop where the compiler may use this back end's vectors for it. The loop is always
  /// inlined.
  template <class Loop>
  static void vectorize(const Loop& loop) {
    loop();
  }

  static constexpr VecModel vec_model(WordType word) { return scalar_model(word); }
  static constexpr VecModel single_model(WordType word) { return scalar_model(word); }
};

constexpr VecModel compact_model(WordType word) {
  VecModel vec = scalar_model(word);
  vec.tile = vec.largest_tile = 4;
  return vec;
}

template <class T>
struct CompactVec : ScalarVec<T> {
  static constexpr VecModel model = compact_model(word_type<T>);
};

/// Scalar code for the few processors that lack their build's vectors. Short passes keep it quick to compile.
struct FallbackArch : ScalarArch {
  template <class Word>
  using Vec = CompactVec<Word>;
  template <class Word>
  using Single = CompactVec<Word>;
  static constexpr VecModel vec_model(WordType word) { return compact_model(word); }
  static constexpr VecModel single_model(WordType word) { return compact_model(word); }
};

NTT_DETAIL_END
