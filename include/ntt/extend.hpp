// A reducer of your own: what reduce::Custom<T> asks of T, and a check of its residues.
//
//   using Word = ...;                       an integer of 16, 32 or 64 bits
//   static constexpr const char* name;
//   static constexpr std::uint64_t modulus;  the ring's, a prime
//   static constexpr std::uint64_t factor;   reduce(t) = factor * t (mod modulus)
//   static constexpr extend::Value reduce(extend::Product t);
//
// The library works out from the steps of `reduce` which inputs it can take, and the range of its results.
#pragma once

#include <optional>
#include <string>

#include "ntt/engine/reducer_check.hpp"
#include "ntt/reduce/custom.hpp"
#include "ntt/reduce/recipe_trial.hpp"
#include "ntt/ring.hpp"

// For the compiler's messages, as in engine/diagnostics.hpp.
namespace NTT_NAMESPACE::detail {
// clang-format off
template <int, auto> struct ReducerStep;
template <auto> struct WrongAt;
template <auto> struct WrongAtMinus;
// clang-format on
}  // namespace NTT_NAMESPACE::detail

NTT_DETAIL_BEGIN

template <class T>
struct Option<reduce::Custom<T>> : OptionOf<OptionKind::reducer> {
  static constexpr ErrorCode error = ErrorCode::incomplete_reducer;
};

template <UserReducer T>
constexpr std::optional<Int> wrong_residue_of() {
  using R = CustomReducer<T>;
  const std::optional<Int> t = wrong_residue(R::recipe, T::modulus, T::factor, R::above.end);
  return t ? t : wrong_residue(R::recipe, T::modulus, T::factor, R::below.end);
}

template <UserReducer T>
constexpr ErrorCode error_of_reducer() {
  using R = CustomReducer<T>;
  if constexpr (!RecordedProduct::record<T>().valid) {
    return ErrorCode::reducer_steps;
  } else if constexpr (T::modulus < 2 || !word_type<typename T::Word>.range().contains({0, T::modulus})) {
    return ErrorCode::reducer;
  } else if constexpr (!R::above.holds() || !R::below.holds()) {
    return ErrorCode::reducer_range;
  } else {
    return wrong_residue_of<T>() ? ErrorCode::reducer_factor : ErrorCode::none;
  }
}

template <UserReducer T>
  requires(error_of_reducer<T>() == ErrorCode::reducer_range)
struct Evidence<reduce::Custom<T>> {
  using R = CustomReducer<T>;
  static constexpr int step = (R::above.holds() ? R::below : R::above).unbounded_step;
  using type = ReducerStep<R::recipe.operations_to(step), R::recipe.steps[step].code>;
};

template <UserReducer T>
  requires(error_of_reducer<T>() == ErrorCode::reducer_factor)
struct Evidence<reduce::Custom<T>> {
  static constexpr Int input = *wrong_residue_of<T>();
  using type = std::conditional_t<(input < 0), WrongAtMinus<plain<(input < 0 ? -input : input)>()>,
                                  WrongAt<plain<input>()>>;
};

template <UserReducer T>
struct Option<reduce::Custom<T>> : ReducerOption<CustomReducer<T>> {
  static constexpr ErrorCode error = error_of_reducer<T>();
  static constexpr void apply(RingSpec& ring) {
    ReducerOption<CustomReducer<T>>::apply(ring);
    ring.needs_own_prime = true;
  }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE {
namespace extend {

/// A double word. `t.bits(s)` is the Value that starts at its bit s.
using Product = detail::RecordedProduct;
/// A word, with + - * & << >> and mul_high(x, y). They wrap, and take integers too.
using Value = detail::RecordedWord;
/// `lo` and `hi`, both included. Nothing reads a reducer's member `range`, but it may have one.
using Range = detail::Range;

}  // namespace extend

/// Tries R's reducer against its residues and ranges: on every input for a word of 16 bits, and else
/// on edges and seeded values. Returns nothing, or a sentence that gives a counterexample.
template <class R>
[[nodiscard]] NTT_PUBLIC std::optional<std::string> check_reducer() {
  return detail::check_reducer_of<detail::EngineOf<R>>();
}

}  // namespace NTT_NAMESPACE
