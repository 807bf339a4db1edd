// Taking in a caller's integers, and handing results back.
#pragma once

#include <concepts>
#include <span>

#include "ntt/error.hpp"
#include "ntt/kernel/elementwise.hpp"
#include "ntt/support/memory.hpp"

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

/// Types that a vector loads: the standard signed and unsigned ones.
template <class T, class... Standard>
inline constexpr bool is_one_of =
    (std::is_same_v<T, Standard> || ...) || (std::is_same_v<T, std::make_unsigned_t<Standard>> || ...);
template <class T>
inline constexpr bool is_loadable =
    is_one_of<T, signed char, short, int, long, long long>;  // NOLINT(google-runtime-int)

[[noreturn]] inline void fail_too_many(std::size_t count, std::size_t n) {
  fail(std::uint64_t{count}, " numbers are too many for a ring of degree ", std::uint64_t{n});
}

/// Reduces up to n numbers, and pads them with zeros. Returns how many there were.
template <class S, class Coefficient, class Numbers>
std::size_t read_numbers(Coefficient* target, Numbers& numbers) {
  using T = ElementOf<Numbers>;
  std::size_t count = 0;
  if constexpr (requires { std::ranges::size(numbers); }) {
    count = static_cast<std::size_t>(std::ranges::size(numbers));
    if (count > S::n) fail_too_many(count, S::n);
  }
  if constexpr (IntegerBuffer<Numbers> && is_loadable<T>) {
    S::template reduce<T>(count, target, std::ranges::data(numbers));
  } else {
    count = 0;
    for (auto&& number : numbers) {
      if (count == S::n)
        fail("there are more numbers than a ring of degree ", std::uint64_t{S::n}, " has coefficients");
      target[count++] = static_cast<Coefficient>(Residues<S::q>::of(static_cast<T>(number)));
    }
  }
  zero_memory(target + count, (S::n - count) * sizeof(Coefficient));
  return count;
}

inline void check_length(std::size_t length, std::size_t n) {
  if (length != n)
    fail("a ring of degree ", std::uint64_t{n}, " needs as many numbers, but got ", std::uint64_t{length});
}

inline void check_index(std::size_t index, std::size_t n) {
  if (index >= n)
    fail("index ", std::uint64_t{index}, " is out of range in a ring of degree ", std::uint64_t{n});
}

/// An index is below 2^20, so f may take it as an int without a warning.
template <class F>
auto call_with_index(F& f, std::size_t i) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
  return f(std::size_t{i});  // NOLINT(*-narrowing-conversions)
#pragma GCC diagnostic pop
}

/// One number between braces, of any integer type.
template <std::uint64_t Q>
struct Literal {
  template <Integer T>
  Literal(T number) : residue(Residues<Q>::of(number)) {}  // NOLINT(google-explicit-constructor)
  std::uint64_t residue;
};

/// Without a branch.
template <class T>
bool all_equal(const T* a, const T* b, std::size_t n) {
  T difference = 0;
  for (std::size_t i = 0; i < n; ++i) difference = static_cast<T>(difference | (a[i] ^ b[i]));
  return opaque(difference) == 0;
}

NTT_DETAIL_END
