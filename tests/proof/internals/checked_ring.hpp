// Compares a ring on a checking back end with schoolbook, and with the definition of the standard transform.
#pragma once

#include "checking_back_end.hpp"
#include "support/catch.hpp"
#include "support/residues.hpp"
#include "support/shape_of.hpp"

namespace internals {

using support::Residues;

/// Whether the test can go on here.
template <class Arch = CheckedVector>
bool has_vectors() {
  if (!Arch::available()) support::skip(std::string("this processor lacks ") + Arch::name);
  return Arch::available();
}

template <class R, class Right = ntt::Poly<R>>
Residues multiply(const Residues& a, const Residues& b) {
  return support::widen(ntt::Poly<R>(ntt::Poly<R>::from(a) * Right::from(b)).coefficients());
}

inline void check_products(support::Shape ring, Residues (*product)(const Residues&, const Residues&),
                           std::uint64_t bound = 0) {
  INFO("q = " << ring.q << ", n = " << ring.n);
  support::Random random(ring.q);
  watch = {};
  for (const auto [left, right] : support::pattern_pairs) {
    const Residues a = support::operand(ring, left, random);
    const Residues b = support::small_operand(ring, right, bound != 0 ? bound : ring.q / 2, random);
    REQUIRE(product(a, b) == support::schoolbook(ring, a, b));
  }
  CHECK(watch.values > 0);
  CHECK(watch.strays == 0);
}

/// a at each power of the root, in the standard order. The transform must be complete.
inline Residues evaluate(support::Shape ring, std::uint64_t root, const Residues& a) {
  Residues values;
  for (std::size_t i = 0; i < ring.n; ++i) {
    std::uint64_t reversed = 0;
    for (std::size_t bit = 1; bit < ring.n; bit *= 2) reversed = 2 * reversed + ((i & bit) != 0 ? 1 : 0);
    const std::uint64_t point = support::pow_mod(root, ring.cyclic ? reversed : 2 * reversed + 1, ring.q);
    std::uint64_t sum = 0;
    for (std::size_t j = ring.n; j-- > 0;) sum = (support::mul_mod(sum, point, ring.q) + a[j]) % ring.q;
    values.push_back(sum);
  }
  return values;
}

inline void check_values(support::Shape ring, std::uint64_t root, Residues (*values)(const Residues&)) {
  support::Random random(ring.q);
  for (const auto pair : support::pattern_pairs) {
    const Residues a = support::operand(ring, pair.b, random);
    REQUIRE(values(a) == evaluate(ring, root, a));
  }
  CHECK(watch.strays == 0);
}

template <class R>
Residues values_of(const Residues& a) {
  return support::widen(ntt::forward(ntt::Poly<R>::from(a)).values());
}

template <class R>
void check_ring() {
  INFO(__PRETTY_FUNCTION__);
  check_products(support::shape_of<R>, multiply<R>);
  check_values(support::shape_of<R>, R::root(), values_of<R>);
}

}  // namespace internals
