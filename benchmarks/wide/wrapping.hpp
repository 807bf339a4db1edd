// A product modulo 2^64 and x^2048 + 1.
#pragma once

#include "buffer.hpp"
#include "compare.hpp"
#include "modular.hpp"

namespace bench::wide {

inline constexpr std::size_t wrapping_degree = 2048;

/// Checks multiply(out, a, b) against schoolbook.
Loop checked_wrapping(const auto& multiply) {
  constexpr std::size_t n = wrapping_degree;
  const Modulus any{~std::uint64_t{0}};
  const Buffer<std::uint64_t> a(any.draw(n, 1)), b(any.draw(n, 2)), out(n);
  multiply(out.span(), a.span(), b.span());
  for (std::size_t k = 0; k < n; ++k) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < n; ++i) sum += i <= k ? a[i] * b[k - i] : 0 - a[i] * b[n + k - i];
    require(out[k] == sum, "a coefficient differs from schoolbook");
  }
  return repeat([=] { multiply(out.span(), a.span(), b.span()); });
}

Side peer_wrapping();

}  // namespace bench::wide
