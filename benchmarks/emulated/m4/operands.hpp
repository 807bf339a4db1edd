// Seeded operands for the Cortex-M4's rows, and the check of their results.
#pragma once

#include <array>
#include <ntt/ntt.hpp>

#include "support/inputs.hpp"
#include "support/shape_of.hpp"

template <class R, std::uint64_t Bound = 0>
using Operand = std::conditional_t<Bound == 0, ntt::Poly<R>, ntt::Small<R, Bound>>;

template <class R, std::uint64_t Bound = 0>
Operand<R, Bound> draw() {
  static support::Random random(1);
  std::array<std::int32_t, R::degree> numbers{};
  for (auto& x : numbers) {
    const auto bits = static_cast<std::uint32_t>(random.next() >> 33);
    x = static_cast<std::int32_t>(Bound == 0 ? bits : bits % (2 * Bound + 1) - Bound);
  }
  return Operand<R, Bound>::from(numbers);
}

/// Coefficient k of a b, by schoolbook.
template <class R>
std::uint64_t coefficient(const auto& a, const auto& b, std::size_t k) {
  static std::uint64_t x[R::degree];
  static std::uint64_t y[R::degree];
  for (std::size_t i = 0; i < R::degree; ++i) {
    x[i] = a[i];
    y[i] = b[i];
  }
  return support::product_coefficient(support::shape_of<R>, x, y, k);
}

/// Results are built in place, so that no copy is counted.
template <class T, class F>
void build(T& result, F make) {
  new (&result) T(make());
}
