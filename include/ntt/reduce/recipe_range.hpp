// The inputs that a user's reducer can take and the range of its results, worked out from its steps.
#pragma once

#include "ntt/reduce/linear_form.hpp"

NTT_DETAIL_BEGIN

/// What a recipe returns for the inputs from 0 to `end`, which may be negative.
struct RecipeBound {
  Int end = 0;
  int unbounded_step = -1;  ///< the first that is read as a number, but may have wrapped
  Range interval = {};
  Range at_zero = {};
  Range growth = {};  ///< what the input adds to `at_zero` by the end, in proportion

  [[nodiscard]] constexpr bool holds() const { return unbounded_step < 0; }

  /// For the inputs from 0 to t, which lies between 0 and `end`.
  [[nodiscard]] constexpr Range up_to(Int t) const {
    if (t == 0) return overlap(interval, at_zero);
    const Int all = end < 0 ? -end : end;
    const int shift = larger(bit_length(all) - 48, 0);
    const Range grown = growth.times(shift_up(t < 0 ? -t : t, shift));
    return overlap(interval,
                   at_zero + Range{-divide_up(-grown.lo, all >> shift), divide_up(grown.hi, all >> shift)});
  }
};

/// Gives each step a form that is congruent to its word modulo the word's size. So sums and low products may
/// wrap, as Barrett's do. Where a step reads a word as a number, and in the result, the form must fit the
/// word, and then the two are equal.
class RecipeWalk {
 public:
  /// Bit i of `may_wrap` lets step i be read all the same, as any word. |end| is below 2^124.
  constexpr RecipeWalk(const Recipe& recipe, Int end, std::uint64_t may_wrap)
      : recipe_(recipe), word_(recipe.word.range()), end_(end), may_wrap_(may_wrap) {
    for (int i = 0; i < recipe.count; ++i) forms_[i] = form_of(recipe.steps[i]);
  }

  /// The steps that were read as numbers, but may have wrapped.
  [[nodiscard]] constexpr std::uint64_t wrapped() const { return wrapped_; }

  [[nodiscard]] constexpr RecipeBound bound() const {
    if (const std::uint64_t refused = wrapped_ & ~may_wrap_; refused != 0)
      return {end_, std::countr_zero(refused)};
    const LinearForm& result = forms_[recipe_.result];
    if (!word_.contains(result.range())) return {end_, recipe_.result};
    return {end_, -1, result.range(), result.integers(result.at_zero()),
            scaled_outward(hull(result.terms[LinearForm::input], {}), 1, result.fraction)};
  }

 private:
  static constexpr int double_word = -1;  ///< in place of a step

  constexpr LinearForm form_of(const Recipe::Step& step) {
    const auto shift = static_cast<int>(step.argument);
    // A constant factor or mask counts as the second operand.
    const int x = is_constant(step.x) ? step.y : step.x, y = is_constant(step.x) ? step.x : step.y;
    switch (step.code) {
      case Recipe::constant: return constant(recipe_.wrap(step.argument));
      case Recipe::bits:
        return LinearForm::line(0, end_, LinearForm::input).quotient(1, shift, low_bits(double_word, shift));
      case Recipe::add: return forms_[step.x].plus(forms_[step.y], 1);
      case Recipe::subtract: return forms_[step.x].plus(forms_[step.y], -1);
      case Recipe::shift_left: return constant(0).plus(forms_[x], power_of_two(shift));
      case Recipe::shift_right:
        if (!fits(x)) return anywhere_in({word_.lo >> shift, word_.hi >> shift});
        return forms_[x].quotient(1, shift, low_bits(x, shift));
      case Recipe::mul_low:
        if (is_constant(y)) return constant(0).plus(forms_[x], signed_constant(y));
        return anywhere_in(number(x) * number(y));
      case Recipe::mul_high:
        if (is_constant(y) && fits(x))
          return forms_[x].quotient(number(y).lo, recipe_.word.bits, unknowns_++);
        return high_product(number(x), number(y));
      default: return is_constant(y) ? masked(x, signed_constant(y)) : common_bits(number(x), number(y));
    }
  }

  /// x & mask. Where the mask is negative, that is x less the other bits.
  constexpr LinearForm masked(int x, Int mask) {
    const Int kept = mask < 0 ? -1 - mask : mask;
    const int length = bit_length(kept);
    const int unknown = kept == power_of_two(length) - 1 ? low_bits(x, length) : unknowns_++;
    const LinearForm bits = LinearForm::line(0, kept, unknown);
    return mask < 0 ? forms_[x].plus(bits, -1) : bits;
  }

  constexpr LinearForm common_bits(const Range& x, const Range& y) {
    if (x.lo >= 0 || y.lo >= 0)
      return anywhere_in({0, x.lo < 0 ? y.hi : y.lo < 0 ? x.hi : smaller(x.hi, y.hi)});
    return anywhere_in({larger(x.lo + y.lo, word_.lo), larger(x.hi, y.hi)});
  }

  constexpr LinearForm high_product(const Range& x, const Range& y) {
    const auto corner = [&](Int a, Int b) {
      const Int high = scaled_down(a, b, recipe_.word.bits);
      return Range{high, high};
    };
    return anywhere_in(
        hull(hull(corner(x.lo, y.lo), corner(x.lo, y.hi)), hull(corner(x.hi, y.lo), corner(x.hi, y.hi))));
  }

  static constexpr LinearForm constant(Int x) { return LinearForm::line(x, x, LinearForm::fixed); }
  constexpr LinearForm anywhere_in(const Range& x) {
    if (x.magnitude() > power_of_two(122)) return {};
    return LinearForm::line(x.lo, x.hi, unknowns_++);
  }

  /// The unknown that stands for the low bits of a step. A mask and a shift that split one word share it.
  constexpr int low_bits(int step, int length) {
    if (step != double_word && recipe_.steps[step].code == Recipe::bits && recipe_.steps[step].argument == 0)
      step = double_word;
    for (int i = LinearForm::input + 1; i < unknowns_; ++i) {
      if (splits_[i].step == step && splits_[i].length == length) return i;
    }
    splits_[unknowns_] = {step, length};
    return unknowns_++;
  }

  /// Reads a step as a number.
  constexpr bool fits(int step) {
    if (word_.contains(forms_[step].range())) return true;
    wrapped_ |= std::uint64_t{1} << step;
    return false;
  }
  constexpr Range number(int step) { return fits(step) ? forms_[step].range() : word_; }

  [[nodiscard]] constexpr bool is_constant(int step) const {
    return recipe_.steps[step].code == Recipe::constant;
  }
  [[nodiscard]] constexpr Int signed_constant(int step) const {
    const int spare = 64 - recipe_.word.bits;
    return static_cast<std::int64_t>(recipe_.steps[step].argument << spare) >> spare;
  }

  struct Split {
    int step = 0;
    int length = -1;
  };

  const Recipe& recipe_;
  Range word_;
  Int end_;
  std::uint64_t may_wrap_;
  std::uint64_t wrapped_ = 0;
  int unknowns_ = LinearForm::input + 1;
  Split splits_[LinearForm::most_terms] = {};
  LinearForm forms_[Recipe::max_steps] = {};
};

/// The bound for inputs of this sign, as far from 0 as it holds, to within a sixteenth. It fails unless it
/// reaches the product of two residues, and it stops at q times a word.
///
/// A step that wraps even for inputs up to q is meant to, as Montgomery's multiplier is. Any other would lose
/// part of the input by wrapping, so the bound ends before it does.
constexpr RecipeBound widest_bound(const Recipe& recipe, std::uint64_t q, int sign) {
  const std::uint64_t may_wrap = RecipeWalk(recipe, q, 0).wrapped();
  const auto bound_to = [&](Int size) { return RecipeWalk(recipe, size * sign, may_wrap).bound(); };
  if (sign < 0 && !recipe.word.is_signed) return bound_to(0);

  const Int most = smaller(saturating_product(q, recipe.word.range().magnitude()), power_of_two(124) - 1);
  const Int residue = recipe.word.is_signed ? q / 2 : q - 1;
  Int reached = smaller(saturating_product(residue, residue), most);
  RecipeBound best = bound_to(reached);
  const auto reaches = [&](Int size) {
    const RecipeBound bound = bound_to(size);
    if (!bound.holds()) return false;
    best = bound;
    reached = size;
    return true;
  };
  if (!best.holds() || reaches(most)) return best;
  for (int bits = 64; bits > 0; bits /= 2) {
    const int length = bit_length(reached + 1) - 1 + bits;
    if (length < bit_length(most)) reaches(power_of_two(length) - 1);
  }
  for (int part = 1; part <= 4; ++part) reaches(smaller(reached + (reached >> part), most));
  return best;
}

NTT_DETAIL_END
