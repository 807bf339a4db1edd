// Recipe: the steps of a user's reducer. Its function runs once, at compile time, on values that only record
// what is done to them. So it cannot branch on a coefficient, and every vector can replay it.
#pragma once

#include <concepts>
#include <cstdint>

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

struct Recipe {
  enum Code : std::uint8_t {
    constant,
    bits,
    add,
    subtract,
    mul_low,
    mul_high,
    bit_and,
    shift_left,
    shift_right
  };

  /// x and y name earlier steps. The argument is a constant, or a shift.
  struct Step {
    Code code;
    int x;
    int y;
    std::uint64_t argument;
  };
  static constexpr int max_steps = 64;

  WordType word;
  Step steps[max_steps] = {};
  int count = 0;
  int result = 0;
  bool valid = true;

  constexpr int append(const Step& step) {
    const auto limit = static_cast<std::uint64_t>(word.bits);
    if (step.code == bits && step.argument > limit) valid = false;
    if ((step.code == shift_left || step.code == shift_right) && step.argument >= limit) valid = false;
    if (count == max_steps) valid = false;
    if (!valid) return 0;
    steps[count] = step;
    return count++;
  }

  /// This step's number as a user counts: from 1, and without constants.
  [[nodiscard]] constexpr int operations_to(int step) const {
    int operations = 0;
    for (int i = 0; i <= step; ++i) operations += steps[i].code == constant ? 0 : 1;
    return operations;
  }

  /// The word that has these low bits.
  [[nodiscard]] constexpr Int wrap(std::uint64_t x) const {
    const int spare = 64 - word.bits;
    return word.is_signed ? Int{static_cast<std::int64_t>(x << spare) >> spare} : Int{x << spare >> spare};
  }
};

/// A word. Its operations wrap, and take an integer on either side.
class RecordedWord {
  struct Operand {
    // NOLINTBEGIN(google-explicit-constructor): either may stand on either side of an operator
    constexpr Operand(const RecordedWord& x) : recipe(x.recipe_), step(x.step_) {}
    constexpr Operand(std::integral auto x) : constant(static_cast<std::uint64_t>(x)) {}
    // NOLINTEND(google-explicit-constructor)

    constexpr int step_in(Recipe& target) const {
      return recipe != nullptr ? step : target.append({Recipe::constant, 0, 0, constant});
    }

    Recipe* recipe = nullptr;
    int step = 0;
    std::uint64_t constant = 0;
  };

 public:
  friend constexpr RecordedWord operator+(Operand x, Operand y) { return record(Recipe::add, x, y); }
  friend constexpr RecordedWord operator-(Operand x, Operand y) { return record(Recipe::subtract, x, y); }
  friend constexpr RecordedWord operator*(Operand x, Operand y) { return record(Recipe::mul_low, x, y); }
  friend constexpr RecordedWord operator&(Operand x, Operand y) { return record(Recipe::bit_and, x, y); }
  /// The top word of the product.
  friend constexpr RecordedWord mul_high(Operand x, Operand y) { return record(Recipe::mul_high, x, y); }

  constexpr RecordedWord operator<<(int count) const { return shifted(Recipe::shift_left, count); }
  /// A signed word keeps its sign.
  constexpr RecordedWord operator>>(int count) const { return shifted(Recipe::shift_right, count); }

 private:
  friend class RecordedProduct;

  constexpr RecordedWord(Recipe& recipe, const Recipe::Step& step)
      : recipe_(&recipe), step_(recipe.append(step)) {}

  static constexpr RecordedWord record(Recipe::Code code, const Operand& x, const Operand& y) {
    Recipe& recipe = x.recipe != nullptr ? *x.recipe : *y.recipe;
    return {recipe, {code, x.step_in(recipe), y.step_in(recipe), 0}};
  }
  [[nodiscard]] constexpr RecordedWord shifted(Recipe::Code code, int count) const {
    return {*recipe_, {code, step_, step_, static_cast<std::uint64_t>(count)}};
  }

  Recipe* recipe_;
  int step_;
};

/// A double word: a product, or a sum of products.
class RecordedProduct {
 public:
  /// The word that starts at this bit, from 0 to the size of a word.
  [[nodiscard]] constexpr RecordedWord bits(int first) const {
    return {*recipe_, {Recipe::bits, 0, 0, static_cast<std::uint64_t>(first)}};
  }

  template <class T>
  static constexpr Recipe record() {
    Recipe recipe{word_type<typename T::Word>};
    recipe.result = T::reduce(RecordedProduct(recipe)).step_;
    return recipe;
  }

 private:
  constexpr explicit RecordedProduct(Recipe& recipe) : recipe_(&recipe) {}

  Recipe* recipe_;
};

NTT_DETAIL_END
