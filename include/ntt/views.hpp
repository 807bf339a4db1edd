// Views that say more about a caller's numbers: that they are residues, or that results are to be centred.
#pragma once

#include <array>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

#include "ntt/config.hpp"

namespace NTT_NAMESPACE::detail {

/// The same range. It refers to one that has a name, and owns one that has none.
template <class Numbers, bool Reduced, bool Centered>
class View {
 public:
  NTT_PUBLIC constexpr explicit View(Numbers&& numbers) : held_{std::forward<Numbers>(numbers)} {}

  [[nodiscard]] NTT_PUBLIC auto begin() const { return std::ranges::begin(held_.numbers); }
  [[nodiscard]] NTT_PUBLIC auto end() const { return std::ranges::end(held_.numbers); }
  [[nodiscard]] NTT_PUBLIC auto data() const
    requires requires(Numbers& numbers) { std::ranges::data(numbers); }
  {
    return std::ranges::data(held_.numbers);
  }
  [[nodiscard]] NTT_PUBLIC auto size() const
    requires requires(Numbers& numbers) { std::ranges::size(numbers); }
  {
    return std::ranges::size(held_.numbers);
  }

 private:
  struct Held {
    Numbers numbers;
  };
  mutable Held held_;
};

template <class Numbers>
struct Says {
  static constexpr bool reduced = false;
  static constexpr bool centered = false;
};
template <class Numbers, bool Reduced, bool Centered>
struct Says<View<Numbers, Reduced, Centered>> {
  static constexpr bool reduced = Reduced;
  static constexpr bool centered = Centered;
};

/// The length that a range's type fixes, or std::dynamic_extent.
template <class Numbers>
struct Extent : std::integral_constant<std::size_t, std::dynamic_extent> {};
template <class T, std::size_t N>
struct Extent<T[N]> : std::integral_constant<std::size_t, N> {};
template <class T, std::size_t N>
struct Extent<std::array<T, N>> : std::integral_constant<std::size_t, N> {};
template <class T, std::size_t N>
struct Extent<std::span<T, N>> : std::integral_constant<std::size_t, N> {};
template <class Numbers, bool Reduced, bool Centered>
struct Extent<View<Numbers, Reduced, Centered>> : Extent<std::remove_cvref_t<Numbers>> {};
template <class Numbers>
inline constexpr std::size_t extent_of = Extent<std::remove_cvref_t<Numbers>>::value;

template <class Numbers>
inline constexpr bool is_reduced = Says<std::remove_cvref_t<Numbers>>::reduced;
template <class Numbers>
inline constexpr bool is_centered = Says<std::remove_cvref_t<Numbers>>::centered;

}  // namespace NTT_NAMESPACE::detail

template <class Numbers, bool Reduced, bool Centered>
inline constexpr bool std::ranges::enable_borrowed_range<ntt::detail::View<Numbers, Reduced, Centered>> =
    std::is_lvalue_reference_v<Numbers> || std::ranges::enable_borrowed_range<std::remove_cv_t<Numbers>>;

namespace NTT_NAMESPACE {

/// Promises that every number is in [0, q), which saves reducing them. If one is not, results are
/// unspecified, or with NTT_CHECK_REDUCED defined, it is an error.
template <class Numbers>
[[nodiscard]] NTT_PUBLIC constexpr auto reduced(Numbers&& numbers) {
  return detail::View<Numbers, true, detail::is_centered<Numbers>>(std::forward<Numbers>(numbers));
}

/// Asks for results in (-q/2, q/2]. The numbers must have a signed type.
template <class Numbers>
[[nodiscard]] NTT_PUBLIC constexpr auto centered(Numbers&& numbers) {
  return detail::View<Numbers, detail::is_reduced<Numbers>, true>(std::forward<Numbers>(numbers));
}

}  // namespace NTT_NAMESPACE
