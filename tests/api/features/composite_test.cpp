// A composite modulus has the standard transform when its root is named.
#include "api/features/checks.hpp"

using namespace features;

namespace {

// Raccoon's modulus.
constexpr std::uint64_t p1 = 16515073;
constexpr std::uint64_t p2 = 33292289;
constexpr std::uint64_t q = p1 * p2;

/// A root of unity of this order, a power of two, modulo a prime.
constexpr std::uint64_t root_modulo(std::uint64_t p, std::uint64_t order) {
  std::uint64_t g = 2;
  while (support::pow_mod(g, p / 2, p) == 1) ++g;
  return support::pow_mod(g, (p - 1) / order, p);
}

/// The residue that has one order modulo p1, and one modulo p2.
constexpr std::uint64_t root_of_orders(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t low = root_modulo(p1, first);
  return low + p1 * support::mul_mod((root_modulo(p2, second) + p2 - low) % p2,
                                     support::pow_mod(p1, p2 - 2, p2), p2);
}

constexpr std::uint64_t root = root_of_orders(1024, 1024);
using Raccoon = ntt::Ring<q, 512, ntt::Root<root>>;

}  // namespace

TEST_CASE("Raccoon's ring has the standard transform of its root") {
  STATIC_REQUIRE(Raccoon::has_transform);
  STATIC_REQUIRE(Raccoon::root() == root);
  for_each_round<Raccoon>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const auto spectrum = ntt::forward(ntt::Poly<Raccoon>::from(a));
    const auto values = spectrum.values();
    for (std::size_t i = 0; i < 512; ++i) {
      std::uint64_t reversed = 0;
      for (unsigned bit = 0; bit < 9; ++bit) reversed = 2 * reversed + (i >> bit & 1);
      const std::uint64_t point = support::pow_mod(root, 2 * reversed + 1, q);
      std::uint64_t value = 0;
      for (std::size_t j = 512; j-- > 0;) value = (model.times(value, point) + a[j]) % q;
      if (values[i] != value) FAIL("value " << i);
    }
    REQUIRE(held(spectrum * spectrum) == model.multiply(a, a));
  });
}

TEST_CASE("A composite modulus takes only a root that gives an invertible transform") {
  using ntt::Root, ntt::supported;
  STATIC_REQUIRE(!ntt::Ring<q, 512>::has_transform);
  STATIC_REQUIRE(supported<q, 512, Root<root_of_orders(128, 128)>>);  // blocks of 8
  STATIC_REQUIRE(!supported<q, 512, Root<root_of_orders(64, 64)>>);
  STATIC_REQUIRE(!supported<q, 512, Root<root_of_orders(2048, 2048)>>);
  // Its order is 1024, but it is no root of x^512 + 1.
  STATIC_REQUIRE(!supported<q, 512, Root<root_of_orders(1024, 512)>>);
  STATIC_REQUIRE(!supported<q, 512, Root<root + q>>);
  STATIC_REQUIRE(!supported<q, 512, Root<p1>>);
  STATIC_REQUIRE(!supported<2 * q, 512, Root<root>>);
}
