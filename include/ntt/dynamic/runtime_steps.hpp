// The few steps that only a modulus known at run time needs. Each states its range, and argues for it.
#pragma once

#include "ntt/dynamic/modulus_class.hpp"
#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Adds them to Math. `Integers` is the vector of its residues' words.
template <class Math, class Integers>
class WithRuntimeSteps : public Math {
  using V = typename Math::Vec;
  static constexpr const ArithmeticModel& rules = Math::model;
  static constexpr int bits = rules.bits();

 public:
  using typename Math::Reg;
  using typename Math::Word;
  using Residue = Unsigned<bits>;
  using Reduced = Value<Reg, Math::residues, 0>;

  explicit WithRuntimeSteps(const RuntimeConstants<Word>& given)
      : Math(given),
        normal_reciprocal_(constant_factor<V>(given.normal_reciprocal)),
        normal_shift_(given.normal_shift),
        undo_(given.undo) {}

  /// Of any words, each plus `bias`.
  [[nodiscard]] auto residue_of_words(const Residue* words, Residue bias) const {
    const auto x = Integers::add(Integers::load(words), Integers::splat(bias));
    if constexpr (rules.vec.word.is_float) {
      // The top 36 bits and the low 28 each fit a double: an integer added to the bits of 2^k counts in units
      // of 2^(k - 52). The remainder of the first is within q/2 + 2^12, since its quotient is off by at most
      // 2^-52 of itself, and the second is below q/4.
      static_assert(rules.least >= 1U << 30);
      const auto in_units = [](const auto& count, const Reg& power) {
        return V::subtract(V::from_bits(Integers::add(count, V::to_bits(power))), power);
      };
      const Reg high = in_units(Integers::template shift_right<28>(x), V::splat(0x1p80));
      const Reg low = in_units(Integers::bit_and(x, Integers::splat((1U << 28) - 1)), V::splat(0x1p52));
      return this->template typed<Range::within(rules.q - rules.q / 8)>(
          V::add(V::nearest_remainder(high, this->reciprocal, this->q), low));
    } else if constexpr (bits == 52) {
      return this->reduce_lane(x);
    } else {
      return this->canonical(AnyWord<Reg>{x});
    }
  }

  /// One residue, in every lane.
  [[nodiscard]] Reduced repeated(const Residue* residue) const {
    Residue x = 0;
    copy_memory(&x, residue, sizeof x);
    return this->template typed<Math::residues>(V::splat(static_cast<Word>(static_cast<Signed<bits>>(x))));
  }

  /// A digit times a table entry. The product's range grows with the entry, and so shrinks with the modulus.
  [[nodiscard]] auto weighted(const Residue* digits, const Entry<Word>& weight) const {
    constexpr Range any{0, rules.vec.word.is_float ? power_of_two(50) : rules.word.hi};
    return this->template typed<rules.product(any)>(
        Math::Reducer::template multiply<any>(*this, V::load(digits), Multiplier<V>{weight.words}));
  }

  /// x y, with no factor.
  [[nodiscard]] auto plain_product(const Reduced& x, const Reduced& y) const {
    if constexpr (rules.wide_scale == 0 || rules.canonical_only() || !rules.holds(multiples<4>)) {
      return without_factor(this->reduce_wide(this->product(x, y)));
    } else {
      // Barrett's, for q of k bits, even or odd. The top is x y / 2^(k - 2), which is below 4q. The quotient
      // loses under 1/2 to its rounding, under 1 to the reciprocal's and under 1 to its own. Rough products
      // lose 3 more.
      constexpr bool rough = rules.vec.high_slack == 2 && rules.holds(multiples<6>);
      const auto high = [](const Reg& a, const auto& b) {
        if constexpr (rough) {
          return V::mul_high_rough(a, b);
        } else {
          return V::mul_high(a, b);
        }
      };
      const Reg top = high(V::shift_left(x.raw(), 2), V::shift_left(y.raw(), normal_shift_));
      return this->template typed<multiples<rough ? 6 : 3>>(
          product_difference<V>(x.raw(), y.raw(), high(top, normal_reciprocal_), this->q));
    }
  }

  /// The most products of residues that one wide sum takes.
  static constexpr int dot_terms = [] {
    int terms = rules.vec.sums_wide && !rules.canonical_only() ? 8 : 1;
    while (terms > 1 && !rules.holds(rules.reduced_wide((Math::residues * Math::residues).times(terms))))
      terms /= 2;
    return terms;
  }();

  /// The sum of term(0) to term(count - 1), with no factor. Terms past `dot_terms` are left out.
  template <class F>
  [[nodiscard]] auto sum_up_to(int count, F term) const {
    typename V::Wide total = Math::summable(term(0).raw());
    const int terms = smaller(count, dot_terms);
    NTT_NO_UNROLL
    for (int i = 1; i < terms; ++i) total = V::add_wide(total, term(i).raw());
    using Term = decltype(term(0));
    return without_factor(
        this->reduce_wide(Math::template wide<Term::range.times(dot_terms), Term::terms * dot_terms>(total)));
  }

 private:
  /// The numbers below Count q.
  template <int Count>
  static constexpr Range multiples{0, Int{Count} * rules.q - 1};

  template <class X>
  [[nodiscard]] auto without_factor(const X& x) const {
    if constexpr (X::scale == 0) {
      return x;
    } else {
      return this->multiply(x, Multiplier<V, 0, rules.wide_scale>{undo_.words});
    }
  }

  decltype(constant_factor<V>(Word{})) normal_reciprocal_;
  int normal_shift_;
  Entry<Word> undo_;
};

NTT_KERNEL_END
NTT_DETAIL_END
