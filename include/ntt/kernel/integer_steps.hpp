// Steps on values as plain integers, for rounding and comparing. Their ranges are checked like any others.
#pragma once

#include "ntt/kernel/arithmetic.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Adds them to an arithmetic of one modulus. Their operands are not negative.
template <class Math>
class WithIntegerSteps : public Math {
  using V = typename Math::Vec;

  template <Range R>
  using Number = Value<typename Math::Reg, R, 0>;
  static constexpr int bits = Math::model.bits();
  static_assert(Math::model.exact());

 public:
  using Math::Math;
  using typename Math::Reg;
  using typename Math::Word;

  template <Int C>
  [[nodiscard]] auto number() const {
    return number<Range{C, C}>(splat(C));
  }
  template <Int C, Range X>
  [[nodiscard]] auto plus(const Number<X>& x) const {
    return number<X.plus(C)>(V::add(x.raw(), splat(C)));
  }
  /// x - C, for a store into a signed type.
  template <Int C, Range X>
  [[nodiscard]] auto signed_minus(const Number<X>& x) const {
    return Math::template label<SignedValue<Reg, X.plus(-C)>>(V::subtract(x.raw(), splat(C)));
  }
  template <Int C, Range X>
  [[nodiscard]] auto times(const Number<X>& x) const {
    return number<X.times(C)>(low_product<C>(x.raw()));
  }
  /// x C / 2^bits, rounded down.
  template <Int C, Range X>
  [[nodiscard]] auto high_product(const Number<X>& x) const {
    static_assert(X.lo >= 0 && Math::model.holds({0, C}));
    return number<Range{(X.lo * C >> bits), (X.hi * C >> bits)}>(
        V::mul_high(x.raw(), constant_factor<V>(static_cast<Word>(C))));
  }
  template <int Count, Range X>
  [[nodiscard]] auto shift_right(const Number<X>& x) const {
    return number<Range{(X.lo >> Count), (X.hi >> Count)}>(V::template shift_right<Count>(x.raw()));
  }
  template <int Count, Range X>
  [[nodiscard]] auto low_bits(const Number<X>& x) const {
    return number<Range{0, power_of_two(Count) - 1}>(V::bit_and(x.raw(), splat(power_of_two(Count) - 1)));
  }
  template <Range X, Range Y>
  [[nodiscard]] auto minimum(const Number<X>& x, const Number<Y>& y) const {
    return number<Range{smaller(X.lo, Y.lo), smaller(X.hi, Y.hi)}>(V::minimum(x.raw(), y.raw()));
  }
  template <Range X, Range Y>
  [[nodiscard]] auto maximum(const Number<X>& x, const Number<Y>& y) const {
    return number<Range{larger(X.lo, Y.lo), larger(X.hi, Y.hi)}>(V::maximum(x.raw(), y.raw()));
  }
  /// a < b ? x : y
  template <Range A, Range B, Range X, Range Y>
  [[nodiscard]] auto if_below(const Number<A>& a, const Number<B>& b, const Number<X>& x,
                              const Number<Y>& y) const {
    static_assert(A.lo >= 0 && B.lo >= 0);
    const Reg change = V::subtract(x.raw(), y.raw());
    if constexpr (hull(A, B).hi < power_of_two(bits - 1)) {
      return number<hull(X, Y)>(
          V::add(y.raw(), V::bit_and(V::sign_mask(V::subtract(a.raw(), b.raw())), change)));
    } else {
      return number<hull(X, Y)>(V::add_if_below(y.raw(), a.raw(), b.raw(), change));
    }
  }
  /// a < b ? x : 0
  template <Range A, Range B, Range X>
  [[nodiscard]] auto only_if_below(const Number<A>& a, const Number<B>& b, const Number<X>& x) const {
    if constexpr (A.lo >= 0 && B.lo >= 0 && hull(A, B).hi < power_of_two(bits - 1)) {
      return number<hull(X, Range{})>(V::bit_and(V::sign_mask(V::subtract(a.raw(), b.raw())), x.raw()));
    } else {
      return if_below(a, b, x, Math::zero());
    }
  }
  /// x - C where x >= C, for x below 2C.
  template <Int C, Range X>
  [[nodiscard]] auto wrapped(const Number<X>& x) const {
    static_assert(Range{0, 2 * C - 1}.contains(X) && C < power_of_two(bits - 1));
    return number<Range{0, C - 1}>(V::cond_sub(x.raw(), splat(C)));
  }

  /// x / Divisor, rounded down: by a shift, and a reciprocal whose error is too small to matter.
  template <std::uint64_t Divisor, Range X>
  [[nodiscard]] auto quotient(const Number<X>& x) const {
    constexpr int twos = std::countr_zero(Divisor);
    constexpr Int odd = Divisor >> twos;
    constexpr int shift = bit_length((X.hi >> twos) * odd);
    constexpr Int multiplier = divide_up(power_of_two(shift), odd);
    static_assert(X.lo >= 0 &&
                  (multiplier * odd - power_of_two(shift)) * (X.hi >> twos) < power_of_two(shift));
    return shift_right<shift>(times<multiplier>(shift_right<twos>(x)));
  }

  /// x Numerator / Divisor to the nearest, ties up, though that product may leave the word. An estimate falls
  /// short by less than 1 + x / 2^bits, and its remainder, which does fit the word, says whether by 1.
  template <Int Numerator, Int Divisor, Range X>
  [[nodiscard]] auto rounded_ratio(const Number<X>& x) const {
    static_assert(Divisor / 2 + shift_up(Divisor * X.hi, bits) <= Divisor &&
                  Divisor < power_of_two(bits - 1));
    const auto estimate = high_product<(Numerator << bits) / Divisor>(x);
    const Reg remainder = V::subtract(low_product<Numerator>(x.raw()), low_product<Divisor>(estimate.raw()));
    const Reg short_by_one = V::sign_mask(V::subtract(splat(Divisor - 1 - Divisor / 2), remainder));
    return number<Range{0, decltype(estimate)::range.hi + 1}>(V::subtract(estimate.raw(), short_by_one));
  }

  /// 2^D x / q to the nearest, modulo 2^D, where q fills the word. Doubling a residue wraps it just where the
  /// next bit of x / q is 1.
  template <int D, Range X>
  [[nodiscard]] auto binary_fraction(const Number<X>& residue) const {
    auto x = this->canonical(residue);
    Reg digits = splat(0);
    for (int i = 0; i <= D; ++i) {
      const auto doubled = this->add(x, x);
      digits = V::add_if_below(i < D ? V::add(digits, digits) : digits, doubled.raw(), x.raw(), splat(1));
      x = doubled;
    }
    return number<Range{0, power_of_two(D) - 1}>(V::bit_and(digits, splat(power_of_two(D) - 1)));
  }

  /// q y / 2^D to the nearest, halves up. That is a residue, since y is below 2^D and so q y / 2^D is at most
  /// q - 1.
  template <int D, Range Y>
  [[nodiscard]] auto fraction_of_modulus(const Number<Y>& y) const {
    static_assert(!Math::model.is_signed() && Y.hi < power_of_two(D) &&
                  power_of_two(D) <= Math::residues.hi + 1);
    if constexpr (divides_word(Math::model.q)) {
      return number<Math::residues>(V::shift_left(y.raw(), constant<bit_length(Math::residues.hi) - D>));
    } else {
      const Reg fraction = V::shift_left(y.raw(), bits - D);
      const Reg half = V::template shift_right<bits - 1>(V::mul_low(fraction, this->q));
      return number<Math::residues>(V::add(V::mul_high(fraction, this->q), half));
    }
  }

  /// The ones among the low Eta bits, less those among the next Eta.
  template <int Eta, Range X>
  [[nodiscard]] auto difference_of_ones(const Number<X>& x) const {
    static_assert(!Math::model.is_signed() && X.hi < power_of_two(2 * Eta));
    const Reg counts = ones_in_runs<Eta, 1>(x.raw());
    return Math::template label<SignedValue<Reg, Range::within(Eta)>>(
        V::subtract(V::bit_and(counts, splat(power_of_two(Eta) - 1)), V::template shift_right<Eta>(counts)));
  }

 private:
  /// Each run of `Run` bits holds its count of ones. Neighbours within either half add up, until each half is
  /// one run.
  template <int Half, int Run>
  static Reg ones_in_runs(const Reg& x) {
    if constexpr (Run >= Half) {
      return x;
    } else {
      constexpr auto even_runs = [](int length) {
        Int mask = 0;
        for (int bit = 0; bit < length; ++bit)
          mask = mask | (bit / Run % 2 == 0 ? power_of_two(bit) : Int{0});
        return mask | mask << Half;
      };
      constexpr Int own = even_runs(Half);
      constexpr Int neighbours = even_runs(Half - Run);
      return ones_in_runs<Half, 2 * Run>(
          V::add(V::bit_and(x, splat(own)), V::bit_and(V::template shift_right<Run>(x), splat(neighbours))));
    }
  }

  template <Range R>
  [[nodiscard]] auto number(const Reg& reg) const {
    return this->template typed<R>(reg);
  }
  static Reg splat(Int x) { return V::splat(static_cast<Word>(x)); }
  template <Int C>
  static Reg low_product(const Reg& x) {
    if constexpr (is_power_of_two(static_cast<std::uint64_t>(C))) {
      return V::shift_left(x, constant<bit_length(C) - 1>);
    } else {
      return V::mul_low(x, constant_factor<V>(static_cast<Word>(C)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
