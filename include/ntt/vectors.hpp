// Vectors and matrices: std::arrays of Poly, Small or Spectrum. Every result is a plain value.
#pragma once

#include <array>

#include "ntt/matrix.hpp"
#include "ntt/norm.hpp"

NTT_DETAIL_BEGIN

/// A polynomial or a spectrum, or arrays of them to any depth.
template <class T>
struct Nesting {
  using Entry = T;
  static constexpr std::size_t entries = 1;
};
template <class T, std::size_t Count>
struct Nesting<std::array<T, Count>> {
  using Entry = typename Nesting<T>::Entry;
  static constexpr std::size_t entries = Count * Nesting<T>::entries;
};

template <class T>
using EntryOf = typename Nesting<T>::Entry;
template <class T>
inline constexpr std::size_t entries_in = Nesting<T>::entries;

template <class T>
concept Nested = AnyOperand<EntryOf<T>>;

template <class T, class F>
void for_each_entry(T& x, const F& f) {
  if constexpr (AnyOperand<std::remove_const_t<T>>) {
    f(x);
  } else {
    for (auto& part : x) for_each_entry(part, f);
  }
}

template <class F, std::size_t... Index>
auto tabulated(F& f, std::index_sequence<Index...> /*indices*/) {
  return std::array<decltype(call_with_index(f, 0)), sizeof...(Index)>{{call_with_index(f, Index)...}};
}

/// For a caller who is about to write all of it.
template <class T>
T blank_entries() {
  if constexpr (AnyOperand<T>) {
    return Access::blank<T>();
  } else {
    const auto blank = [](std::size_t) { return blank_entries<typename T::value_type>(); };
    return tabulated(blank, std::make_index_sequence<std::tuple_size_v<T>>{});
  }
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// {f(0), ..., f(Count - 1)}, called in that order, and each built where it will live.
template <std::size_t Count, class F>
[[nodiscard]] NTT_PUBLIC auto tabulate(F&& f) {
  using Entry = decltype(detail::call_with_index(f, 0));
  if constexpr (std::is_arithmetic_v<Entry>) {  // of which there may be thousands
    std::array<Entry, Count> numbers;
    for (std::size_t i = 0; i != Count; ++i) numbers[i] = detail::call_with_index(f, i);
    return numbers;
  } else {
    return detail::tabulated(f, std::make_index_sequence<Count>{});
  }
}

/// The same of f(i, j), row by row.
template <std::size_t Rows, std::size_t Columns, class F>
[[nodiscard]] NTT_PUBLIC auto tabulate(F&& f) {
  return tabulate<Rows>([&](std::size_t i) {
    return tabulate<Columns>([&](std::size_t j) {
      NTT_ALLOW_CONVERSIONS_BEGIN
      return f(i, j);  // NOLINT(*-narrowing-conversions)
      NTT_WARNINGS_END
    });
  });
}

template <detail::Nested A, std::size_t K>
  requires detail::Polynomial<detail::EntryOf<A>>
NTT_PUBLIC auto forward(const std::array<A, K>& v) {
  return tabulate<K>([&](std::size_t i) { return forward(v[i]); });
}

template <detail::Nested A, std::size_t K>
  requires(!detail::Polynomial<detail::EntryOf<A>>)
NTT_PUBLIC auto inverse(const std::array<A, K>& v) {
  return tabulate<K>([&](std::size_t i) { return inverse(v[i]); });
}

template <detail::Nested A, detail::Nested B, std::size_t K>
NTT_PUBLIC auto operator+(const std::array<A, K>& u, const std::array<B, K>& v) {
  return tabulate<K>([&](std::size_t i) { return u[i] + v[i]; });
}

template <detail::Nested A, detail::Nested B, std::size_t K>
NTT_PUBLIC auto operator-(const std::array<A, K>& u, const std::array<B, K>& v) {
  return tabulate<K>([&](std::size_t i) { return u[i] - v[i]; });
}

template <detail::Nested A, std::size_t K>
NTT_PUBLIC auto operator-(const std::array<A, K>& v) {
  return tabulate<K>([&](std::size_t i) { return -v[i]; });
}

template <detail::Nested A, detail::Nested B, std::size_t K>
NTT_PUBLIC std::array<A, K>& operator+=(std::array<A, K>& u, const std::array<B, K>& v) {
  for (std::size_t i = 0; i != K; ++i) u[i] += v[i];
  return u;
}

template <detail::Nested A, detail::Nested B, std::size_t K>
NTT_PUBLIC std::array<A, K>& operator-=(std::array<A, K>& u, const std::array<B, K>& v) {
  for (std::size_t i = 0; i != K; ++i) u[i] -= v[i];
  return u;
}

template <detail::AnyOperand A, detail::OperandLike<A> B, std::size_t K, std::size_t L>
NTT_PUBLIC auto operator*(const std::array<std::array<A, K>, L>& m, const std::array<B, K>& v) {
  return matvec(m, v);
}

/// c times each entry. As in `matvec`, the results are spectra if both sides are.
template <detail::AnyOperand C, detail::OperandLike<C> B, std::size_t K>
NTT_PUBLIC auto operator*(const C& c, const std::array<B, K>& v) {
  return detail::sums<detail::SumOf<B, C>, 1>(
      std::make_index_sequence<K>{}, [&](int i, int) -> const B& { return v.data()[i]; }, &c);
}

/// The largest of the entries' norms.
template <detail::Nested A, std::size_t K>
  requires detail::Polynomial<detail::EntryOf<A>>
NTT_PUBLIC std::uint64_t norm(const std::array<A, K>& v) {
  std::uint64_t largest = 0;
  for (const A& entry : v) largest = detail::ScalarVec<std::uint64_t>::maximum(largest, norm(entry));
  return largest;
}

/// The sum of the squares of the centred coefficients, which stops at 2^64 - 1. It is still a secret.
template <detail::Nested A>
  requires detail::Polynomial<detail::EntryOf<A>>
NTT_PUBLIC std::uint64_t squared_norm(const A& a) {
  using R = detail::RingOf<detail::EntryOf<A>>;
  using Words = detail::ScalarVec<std::uint64_t>;
  constexpr bool may_pass =
      detail::saturating_product(detail::saturating_product(R::modulus - 1, R::modulus - 1),
                                 R::degree * detail::entries_in<A>) >= detail::power_of_two(64);
  std::uint64_t sum = 0;
  std::uint64_t excess = 0;
  detail::for_each_entry(a, [&](const auto& entry) {
    for (std::size_t i = 0; i < R::degree; ++i) {
      const auto centered = static_cast<std::uint64_t>(entry.centered(i));
      const std::uint64_t square = Words::mul_low(centered, centered);
      sum += square;
      if constexpr (may_pass) {
        const std::uint64_t sign = Words::sign_mask(centered);
        excess |= Words::add_if_below(((centered ^ sign) - sign) >> 32, sum, square, 1);
      }
    }
  });
  return sum | Words::add_if_below(0, 0, excess, ~std::uint64_t{0});
}

}  // namespace NTT_NAMESPACE
