// What counts as a caller's integers, and the checks of them that static and run-time rings share.
#pragma once

#include <concepts>
#include <limits>

#include "ntt/error.hpp"
#include "ntt/math/range.hpp"
#include "ntt/views.hpp"

NTT_DETAIL_BEGIN

/// A built-in integer. In strict C++ the 128-bit ones are not std::integral.
template <class T>
concept Integer =
    std::integral<T> || (!std::is_class_v<T> && sizeof(T) == 16 && std::numeric_limits<T>::is_integer);

template <class Numbers>
using ElementOf = std::iter_value_t<decltype(std::ranges::begin(std::declval<Numbers&>()))>;

template <class Numbers>
concept IntegerRange =
    requires(Numbers& numbers) { std::ranges::end(numbers); } && Integer<ElementOf<Numbers>>;

template <class Numbers>
concept IntegerBuffer = IntegerRange<Numbers> && requires(Numbers& numbers) {
  std::ranges::data(numbers);
  std::ranges::size(numbers);
};

template <class Numbers>
concept OutputBuffer =
    IntegerBuffer<Numbers> && requires(Numbers& numbers) { *std::ranges::data(numbers) = {}; };

template <class Items>
using ItemOf = std::iter_reference_t<decltype(std::ranges::begin(std::declval<Items&>()))>;

/// A range that can be read more than once.
template <class Items>
concept MultiPass = std::forward_iterator<decltype(std::ranges::begin(std::declval<Items&>()))>;

template <class... Argument>
inline constexpr bool is_raw_pointer = (std::is_pointer_v<std::remove_reference_t<Argument>> || ...);

/// The body of the overloads that catch a pointer, which would else get a page of candidates.
template <class... Argument>
void refuse_pointer() {
  static_assert(!is_raw_pointer<Argument...>,
                "ntt: a pointer has no length. Write std::span(pointer, length).");
}

/// Such an overload of a call, which may name a ring. It is given the call's type and name.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define NTT_REFUSE_POINTERS(...)                        \
  template <class Named = void, class... Argument>      \
    requires detail::is_raw_pointer<Argument...>        \
  NTT_PUBLIC __VA_ARGS__(Argument&&... /*arguments*/) { \
    detail::refuse_pointer<Argument...>();              \
    std::abort();                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

template <class T, class... Standard>
inline constexpr bool is_one_of =
    (std::is_same_v<T, Standard> || ...) || (std::is_same_v<T, std::make_unsigned_t<Standard>> || ...);

/// Types that a vector loads: the standard signed and unsigned ones.
template <class T>
inline constexpr bool is_loadable =
    is_one_of<T, signed char, short, int, long, long long>;  // NOLINT(google-runtime-int)

/// Whether a T holds every result modulo q.
template <class T>
constexpr bool holds_results(std::uint64_t q, bool centered) {
  if constexpr (sizeof(T) > 8) {
    return true;
  } else {
    return range_of_type<T>.contains(centered ? centered_range(q) : Range{0, q - 1});
  }
}

template <class Numbers>
constexpr void check_signedness() {
  static_assert(!is_centered<Numbers> || std::numeric_limits<ElementOf<Numbers>>::is_signed,
                "ntt: centered needs a signed type (docs/errors.md).");
}

[[noreturn]] inline void fail_too_many(std::size_t count, std::size_t n) {
  fail(std::uint64_t{count}, " numbers are too many for a ring of degree ", std::uint64_t{n});
}

inline void check_length(std::size_t length, std::size_t n) {
  if (length != n)
    fail("a ring of degree ", std::uint64_t{n}, " needs as many numbers, but got ", std::uint64_t{length});
}

template <class Numbers, std::size_t N>
constexpr void check_extent() {
  static_assert(extent_of<Numbers> == std::dynamic_extent || extent_of<Numbers> == N,
                "ntt: this array's length is not the ring's degree.");
}

inline std::size_t common_length(std::size_t left, std::size_t right) {
  if (left != right)
    fail("a dot product needs two ranges of one length, but got ", std::uint64_t{left}, " and ",
         std::uint64_t{right});
  return left;
}

inline void check_index(std::size_t index, std::size_t n) {
  if (index >= n)
    fail("index ", std::uint64_t{index}, " is out of range in a ring of degree ", std::uint64_t{n});
}

/// 1 unless the number lies in [0, q), without a branch.
template <class T>
std::uint64_t breaks_promise(T number, std::uint64_t q) {
  const auto low = static_cast<std::uint64_t>(number);  // NOLINT(bugprone-signed-char-misuse)
  std::uint64_t high = std::numeric_limits<T>::is_signed ? low >> 63 : 0;
  if constexpr (sizeof(T) > 8) high = static_cast<std::uint64_t>(number >> 64);
  const std::uint64_t last = q - 1;
  return opaque(high | (0 - high) | (~last & low) | (~(last ^ low) & (last - low))) >> 63;
}

inline constexpr bool checks_promises = NTT_BIT(NTT_WITH_REDUCED_CHECK) == 1;

inline void check_promise_kept(std::uint64_t broken, std::uint64_t q) {
  if (declassify(broken != 0)) fail("a number passed as reduced is outside [0, ", q - 1, "]");
}

/// Under NTT_CHECK_REDUCED, holds a buffer to its promise.
template <class Numbers>
void check_promise([[maybe_unused]] Numbers& numbers, [[maybe_unused]] std::uint64_t q) {
  if constexpr (checks_promises && is_reduced<Numbers>) {
    std::uint64_t broken = 0;
    for (const auto number : numbers) broken |= breaks_promise(number, q);
    check_promise_kept(broken, q);
  }
}

NTT_DETAIL_END
