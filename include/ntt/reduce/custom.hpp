// A user's reducer, as one of the library's.
#pragma once

#include <utility>

#include "ntt/reduce/barrett_step.hpp"
#include "ntt/reduce/recipe_range.hpp"

NTT_DETAIL_BEGIN

template <class T>
concept UserWord = std::integral<T> && sizeof(T) >= 2 && sizeof(T) <= 8;

/// Each member is tried in a constant expression.
template <class T>
concept UserReducer = UserWord<typename T::Word> && requires(RecordedProduct t) {
  { T::name } -> std::convertible_to<const char*>;
  { T::reduce(t) } -> std::same_as<RecordedWord>;
  typename std::bool_constant<(T::name[0], true)>;
  typename std::integral_constant<std::uint64_t, T::modulus>;
  typename std::integral_constant<std::uint64_t, T::factor>;
  typename std::bool_constant<RecordedProduct::record<T>().valid>;
};

NTT_KERNEL_BEGIN

/// T reduces products. A table entry cancels its factor, and a sum is reduced by a Barrett step.
template <UserReducer T>
struct CustomReducer : BarrettStep {
  static constexpr const char* name = T::name;
  static constexpr Recipe recipe = RecordedProduct::record<T>();
  static constexpr RecipeBound below = widest_bound(recipe, T::modulus, -1);
  static constexpr RecipeBound above = widest_bound(recipe, T::modulus, 1);

  static constexpr bool prepare(ArithmeticModel& model) {
    const VecCosts& cost = model.vec.cost;
    model.wide_scale = T::factor % model.q == 1 ? 0 : 1;
    for (int i = 0; i < recipe.count; ++i) {
      const Recipe::Code code = recipe.steps[i].code;
      if (code == Recipe::constant) continue;
      model.reduce_wide_cost += code == Recipe::mul_low    ? cost.mul_low
                                : code == Recipe::mul_high ? cost.mul_high
                                                           : 1;
    }
    model.product_cost = model.reduce_wide_cost + cost.mul_high;
    return BarrettStep::prepare(model) && model.vec.word == word_type<typename T::Word> && model.exact() &&
           model.q == T::modulus && T::factor % model.q != 0;
  }

  static constexpr std::uint64_t factor(const ArithmeticModel&, std::uint64_t q) { return T::factor % q; }
  static constexpr Encoded encode(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
    constexpr std::uint64_t undo = inverse_mod(T::factor % T::modulus, T::modulus);
    return {{model.twiddle(mul_mod(w, undo, q), q), 0}};
  }

  static constexpr Range reduce_wide_range(const ArithmeticModel&, const Range& t) {
    if (!below.holds() || !above.holds() || t.lo < below.end || t.hi > above.end) return Range::unbounded();
    return hull(hull(below.up_to(smaller<Int>(t.lo, 0)), above.up_to(larger<Int>(t.hi, 0))), Range{});
  }
  static constexpr Range product_range(const ArithmeticModel& model, const Range& a) {
    return reduce_wide_range(model, a * model.twiddles());
  }

  template <Range, class Math, class Wide>
  static typename Math::Reg reduce_wide(const Math&, const Wide& t) {
    return replay<typename Math::Vec>(t, std::make_integer_sequence<int, recipe.count>{});
  }
  template <Range A, class Math, class Twiddle>
  static auto multiply(const Math& math, const typename Math::Reg& a, const Twiddle& w) {
    return reduce_wide<A>(math, Math::Vec::mul_wide(a, w.part(0)));
  }

 private:
  template <class V, class Wide, int... Index>
  static typename V::Reg replay(const Wide& t, std::integer_sequence<int, Index...>) {
    typename V::Reg results[sizeof...(Index)];
    results[0] = V::splat(0);  // the first step reads none
    ((results[Index] = run<V, recipe.steps[Index]>(t, results)), ...);
    return results[recipe.result];
  }

  template <class V, Recipe::Step Step, class Wide>
  static typename V::Reg run(const Wide& t, const typename V::Reg* results) {
    constexpr auto shift = static_cast<int>(Step.argument);
    if constexpr (Step.code == Recipe::constant) {
      return V::splat(static_cast<typename V::Word>(Step.argument));
    } else if constexpr (Step.code == Recipe::bits) {
      return V::template bits<shift>(t);
    } else if constexpr (Step.code == Recipe::add) {
      return V::add(results[Step.x], results[Step.y]);
    } else if constexpr (Step.code == Recipe::subtract) {
      return V::subtract(results[Step.x], results[Step.y]);
    } else if constexpr (Step.code == Recipe::mul_low) {
      return V::mul_low(results[Step.x], results[Step.y]);
    } else if constexpr (Step.code == Recipe::mul_high) {
      return V::mul_high(results[Step.x], results[Step.y]);
    } else if constexpr (Step.code == Recipe::bit_and) {
      return V::bit_and(results[Step.x], results[Step.y]);
    } else if constexpr (Step.code == Recipe::shift_left) {
      return V::shift_left(results[Step.x], shift);
    } else {
      return V::template shift_right<shift>(results[Step.x]);
    }
  }
};

NTT_KERNEL_END

NTT_DETAIL_END
