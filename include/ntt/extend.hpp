// A reducer of your own: what reduce::Custom<T> asks of T, and a check of what T states.
//
//   using Word = ...;                       an integer of 16, 32 or 64 bits
//   static constexpr const char* name;
//   static constexpr std::uint64_t modulus;  the ring's, a prime
//   static constexpr std::uint64_t factor;   reduce(t) = factor * t (mod modulus)
//   static constexpr extend::Value reduce(extend::Product t);
//   static constexpr std::optional<extend::Range> range(extend::Range t);
//
// `range` bounds `reduce` for every input in t, or refuses t. A wider t must never give a narrower range.
#pragma once

#include <optional>
#include <string>

#include "ntt/engine/reducer_check.hpp"
#include "ntt/reduce/custom.hpp"
#include "ntt/ring.hpp"

NTT_DETAIL_BEGIN

template <class T>
struct Option<reduce::Custom<T>> : OptionOf<OptionKind::reducer> {
  static constexpr ErrorCode error = ErrorCode::incomplete_reducer;
};

template <UserReducer T>
struct Option<reduce::Custom<T>> : ReducerOption<CustomReducer<T>> {
  static constexpr ErrorCode error =
      CustomReducer<T>::recipe.valid ? ErrorCode::none : ErrorCode::reducer_steps;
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
/// `lo` and `hi`, both included. They are signed integers of 128 bits.
using Range = detail::StatedRange;

}  // namespace extend

/// Tries R's reducer against its stated residues and ranges: on every input for a word of 16 bits, and else
/// on edges and seeded values. Returns nothing, or a sentence that gives a counterexample.
template <class R>
[[nodiscard]] NTT_PUBLIC std::optional<std::string> check_reducer() {
  return detail::check_reducer_of<detail::EngineOf<R>>();
}

}  // namespace NTT_NAMESPACE
