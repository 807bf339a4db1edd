// Reducing any integers by a modulus known only at run time, with no branch and no division.
#pragma once

#include "ntt/kernel/arithmetic.hpp"
#include "ntt/reduce/shoup.hpp"

NTT_DETAIL_BEGIN

/// Any q >= 2 up to a quarter of an unsigned word. Shoup's product and the Barrett step take a whole word,
/// and what they return is bounded by a multiple of q, so that the ranges of a largest modulus hold for all
/// such q.
template <class Word>
struct Divisor {
  Constants<Word> constants;
  Word radix[3];   ///< 2^bits, as a table entry
  Word unbias[2];  ///< -2^31 and -2^63: a signed number is read as itself plus one of those powers
};

template <class Word>
constexpr Divisor<Word> make_divisor(std::uint64_t q) {
  ArithmeticModel model;
  model.vec.word = word_type<Word>;
  const auto power = [q](int bits) { return static_cast<std::uint64_t>(power_of_two(bits) % q); };
  const auto negated = [q](std::uint64_t x) { return static_cast<Word>(x == 0 ? 0 : q - x); };
  const Encoded radix = Shoup::encode(model, power(model.bits()), q);
  return {make_constants<Word>(model, q),
          {static_cast<Word>(radix.part[0]), static_cast<Word>(radix.part[1]), 0},
          {negated(power(31)), negated(power(63))}};
}

/// Every other word of two registers.
constexpr Indices alternate_words(int width, int first) {
  Indices indices{};
  for (int i = 0; i < width; ++i) indices.from[i] = static_cast<std::uint8_t>(2 * i + first);
  return indices;
}

NTT_KERNEL_BEGIN

template <class M>
auto word_residue(const M& m, const typename M::Reg& x) {
  return m.canonical(
      m.template apply<Reduction{OpCode::reduce}>(Value<typename M::Reg, M::model.word, 0>{x}));
}

/// Of high 2^bits + low.
template <class M>
auto pair_residue(const M& m, const Divisor<typename M::Word>& divisor, const typename M::Reg& high,
                  const typename M::Reg& low) {
  const auto weighted = m.multiply(Value<typename M::Reg, M::model.word, 0>{high},
                                   Multiplier<typename M::Vec, false>{divisor.radix});
  return m.canonical(m.add(m.canonical(weighted), word_residue(m, low)));
}

/// From numbers of one word, or of two with the low one first, into [0, q). The count fills whole registers.
template <class M, int Words>
struct ReduceInputKernel {
  using Word = typename M::Word;
  using V = typename M::Vec;

  void operator()(const Divisor<Word>* given, bool is_signed, std::ptrdiff_t count, Word* target,
                  const Word* source) const {
    const Divisor<Word> divisor = *given;
    const M m(divisor.constants);
    const auto bias = V::splat(is_signed ? Word{1} << (M::model.bits() - 1) : 0);
    const auto unbias = m.template typed<M::model.canonical()>(
        V::splat(is_signed ? divisor.unbias[Words * sizeof(Word) == 8 ? 1 : 0] : 0));
    const auto residue = [&](const Word* number) {
      if constexpr (Words == 1) {
        return word_residue(m, V::add(V::load(number), bias));
      } else {
        const auto x = V::load(number);
        const auto y = V::load(number + M::width);
        return pair_residue(m, divisor, V::add(V::template shuffle<alternate_words(M::width, 1)>(x, y), bias),
                            V::template shuffle<alternate_words(M::width, 0)>(x, y));
      }
    };
    for (std::ptrdiff_t i = 0; i < count; i += M::width)
      V::store(target + i, m.canonical(m.add(residue(source + Words * i), unbias)).reg);
  }
};

/// From 64-bit numbers into doubles, for q >= 2^30. U is the vector of their bits.
///
/// The top 36 bits and the low 28 each fit a double. The remainder of the first is within q/2 + 2^12, since
/// its quotient is off by at most 2^-52 of itself, and the second is below q/4.
template <class M, class U>
struct ReduceRealInputKernel {
  static constexpr Range range = Range::within(M::model.q - M::model.q / 8);
  static_assert(M::model.least >= 1U << 30);

  void operator()(const Constants<double>* constants, bool is_signed, std::ptrdiff_t count, double* target,
                  const std::uint64_t* source) const {
    using V = typename M::Vec;
    const M m(*constants);
    // An integer added to the bits of 2^k counts in units of 2^(k - 52).
    const auto high_unit = V::splat(0x1p80);
    const auto low_unit = V::splat(0x1p52);
    const auto bias = U::splat(is_signed ? std::uint64_t{1} << 63 : 0);
    const auto high_zero = V::splat(is_signed ? 0x1p80 + 0x1p63 : 0x1p80);
    for (std::ptrdiff_t i = 0; i < count; i += M::width) {
      const auto x = U::add(U::load(source + i), bias);
      const auto high = V::subtract(U::add(U::template shift_right<28>(x), high_unit), high_zero);
      const auto low = V::subtract(U::add(U::bit_and(x, U::splat((1U << 28) - 1)), low_unit), low_unit);
      V::store(target + i,
               m.template typed<range>(V::add(V::nearest_remainder(high, m.reciprocal, m.q), low)).reg);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
