// LinearForm: what is known of one step of a user's reducer, for all inputs at once.
#pragma once

#include "ntt/reduce/recipe.hpp"

NTT_DETAIL_BEGIN

/// x c / 2^shift, rounded down, where x c may pass 128 bits. The result must fit, |c| be at most 2^64, and
/// shift at most 120.
constexpr Int scaled_down(Int x, Int c, int shift) {
  const int half = shift / 2;
  const Int top = x >> shift;
  const Int middle = (x >> half) - (top << (shift - half));
  const Int bottom = x - (x >> half << half);
  return top * c + ((middle * c + (bottom * c >> half)) >> (shift - half));
}

/// The same for every real number in x, rounded outward.
constexpr Range scaled_outward(const Range& x, Int c, int shift) {
  if (x.is_zero()) return x;
  return {scaled_down(c < 0 ? x.hi : x.lo, c, shift), -scaled_down(c < 0 ? -x.lo : -x.hi, c, shift)};
}

constexpr Range overlap(const Range& a, const Range& b) { return {larger(a.lo, b.lo), smaller(a.hi, b.hi)}; }

/// An integer that lies in `interval`, and also in the sum of terms[i] u[i] over 2^fraction. Each unknown
/// u[i] is in [0, 1], and is the same in every form, so that a quotient times q can cancel its dividend.
struct LinearForm {
  /// u[fixed] is 1, and u[input] is the input over the furthest one. Each step may add one more.
  static constexpr int fixed = 0, input = 1, most_terms = 2 + Recipe::max_steps;
  /// A form that would grow to this size is given up, so that no sum of two overflows.
  static constexpr Int size_limit = power_of_two(125);

  Range interval = Range::unbounded();
  int fraction = 0;
  int count = 0;
  Range terms[most_terms] = {};

  /// Runs from `from` to `to` as this unknown goes from 0 to 1.
  static constexpr LinearForm line(Int from, Int to, int unknown) {
    const int fraction = fraction_beside(bit_length(hull({from, from}, {to, to}).magnitude()));
    LinearForm form{hull({from, from}, {to, to}), fraction, unknown + 1};
    form.terms[unknown] = Range{to - from, to - from}.times(power_of_two(fraction));
    form.terms[fixed] = Range{from, from}.times(power_of_two(fraction));
    return form;
  }

  [[nodiscard]] constexpr bool known() const { return count != 0; }

  /// The sum of the terms where the input is 0.
  [[nodiscard]] constexpr Range at_zero() const {
    Range sum = terms[fixed];
    for (int i = input + 1; i < count; ++i) sum = sum + hull(terms[i], {});
    return sum;
  }
  /// The integers in a sum of terms.
  [[nodiscard]] constexpr Range integers(const Range& sum) const {
    return {shift_up(sum.lo, fraction), sum.hi >> fraction};
  }
  [[nodiscard]] constexpr Range range() const {
    return known() ? overlap(interval, integers(at_zero() + hull(terms[input], {}))) : interval;
  }

  /// This plus c times y. The sum keeps as long a fraction as there is room for.
  [[nodiscard]] constexpr LinearForm plus(const LinearForm& y, Int c) const {
    if (!known() || !y.known()) return {};
    const int added_bits = y.whole_bits() + bit_length(c < 0 ? -c : c);
    if (added_bits > bit_length(size_limit - 1)) return {};
    LinearForm sum{range() + scaled_outward(y.range(), c, 0),
                   smaller(smaller(fraction, y.fraction), fraction_beside(larger(whole_bits(), added_bits))),
                   larger(count, y.count)};
    for (int i = 0; i < sum.count; ++i) {
      sum.terms[i] = scaled_outward(terms[i], 1, fraction - sum.fraction) +
                     scaled_outward(y.terms[i], c, y.fraction - sum.fraction);
    }
    return sum.size() < size_limit ? sum : LinearForm{};
  }

  /// This times c / 2^shift, rounded down. The bits that are dropped run from 0 to all ones with `dropped`.
  [[nodiscard]] constexpr LinearForm quotient(Int c, int shift, int dropped) const {
    const Range x = range();
    const Int first = scaled_down(x.lo, c, shift), last = scaled_down(x.hi, c, shift);
    // The fraction takes the bits that the number gives up, so a later product by q magnifies no rounding.
    const int gained = smaller(shift - bit_length(larger<Int>(c < 0 ? -c : c, 1) - 1), usual_bits - fraction);
    LinearForm result{hull({first, first}, {last, last}), fraction + gained, larger(count, dropped + 1)};
    for (int i = 0; i < count; ++i) result.terms[i] = scaled_outward(terms[i], c, shift - gained);
    const Range one{power_of_two(result.fraction), power_of_two(result.fraction)};
    result.terms[dropped] = result.terms[dropped] + scaled_outward(one, 1 - power_of_two(shift), shift);
    return result.size() < size_limit ? result : LinearForm{};
  }

 private:
  static constexpr int usual_bits = 120;
  static constexpr int fraction_beside(int whole) { return larger(usual_bits - whole, 0); }

  [[nodiscard]] constexpr Int size() const {
    Int sum = 0;
    for (int i = 0; i < count; ++i) sum = sum + terms[i].magnitude();
    return sum;
  }
  [[nodiscard]] constexpr int whole_bits() const { return bit_length(size()) - fraction; }
};

NTT_DETAIL_END
