// Our side of a row: calls to the public API, each checked once against schoolbook.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ntt/ntt.hpp>
#include <string>
#include <type_traits>
#include <utility>

#include "compare.hpp"
#include "problem.hpp"
#include "support/shape_of.hpp"
#include "unwiped.hpp"

namespace bench {

/// A Poly when Bound is 0, else a Small.
template <class R, std::uint64_t Bound>
auto load(std::span<const std::uint64_t> residues) {
  if constexpr (Bound == 0) {
    return ntt::Poly<R>::from(residues);
  } else {
    return ntt::Small<R, Bound>::from(residues);
  }
}

template <std::size_t Size>
auto array_of(auto element) {
  std::array<decltype(element(0U)), Size> out;
  for (std::size_t i = 0; i < Size; ++i) out[i] = element(i);
  return out;
}

template <class R, std::uint64_t Bound = 0>
Loop product() {
  const Problem problem(support::shape_of<R>, {.bound = Bound});
  const auto a = load<R, 0>(problem.matrix);
  const auto b = load<R, Bound>(problem.vector);
  problem.check(ntt::Poly<R>(a * b).coefficients().data());
  return repeat([a, b] { keep(ntt::Poly<R>(a * b)); });
}

/// A product, timed per butterfly: three transforms of n/2 lg n each.
template <class R>
Side product_per_butterfly(std::string label) {
  constexpr auto n = static_cast<double>(R::degree);
  return {std::move(label), product<R>, 3 * n / 2 * std::log2(n)};
}

/// Coefficients in and out. Entry is Poly<R>, or Spectrum<R> for a matrix that is kept transformed.
template <class R, class Entry, std::size_t Height, std::size_t Width, std::uint64_t Bound = 0>
Loop matvec() {
  const Problem problem(support::shape_of<R>, {.rows = Height, .columns = Width, .bound = Bound});
  const auto matrix = array_of<Height>([&](std::size_t row) {
    return array_of<Width>([&](std::size_t column) -> Entry {
      if constexpr (std::is_same_v<Entry, ntt::Poly<R>>) {
        return load<R, 0>(problem.entry(row, column));
      } else {
        return ntt::forward(load<R, 0>(problem.entry(row, column)));
      }
    });
  });
  const auto vector = array_of<Width>([&](std::size_t i) { return load<R, Bound>(problem.element(i)); });
  const auto result = ntt::matvec(matrix, vector);
  for (std::size_t row = 0; row < Height; ++row) problem.check(result[row].coefficients().data(), row);
  return repeat([matrix, vector] { keep(ntt::matvec(matrix, vector)); });
}

template <class R, std::size_t Width, std::uint64_t Bound>
Loop dot() {
  const Problem problem(support::shape_of<R>, {.columns = Width, .bound = Bound});
  const auto u = array_of<Width>([&](std::size_t i) { return load<R, 0>(problem.entry(0, i)); });
  const auto v = array_of<Width>([&](std::size_t i) { return load<R, Bound>(problem.element(i)); });
  problem.check(ntt::dot(u, v).coefficients().data());
  return repeat([u, v] { keep(ntt::dot(u, v)); });
}

}  // namespace bench
