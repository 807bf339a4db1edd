// Every other test trusts this reference arithmetic, so it is checked against values from elsewhere.
#include <cstdint>

#include "support/catch.hpp"
#include "support/residues.hpp"
#include "support/vectors.hpp"

using support::Residues;

TEST_CASE("residues of the extreme integers") {
  CHECK(support::residue(INT64_MIN, 3329) == 1835);
  CHECK(support::residue(UINT64_MAX, 3329) == 2987);
  CHECK(support::residue(std::int8_t{-128}, 17) == 8);
  CHECK(support::residue(-17, 17) == 0);
}

TEST_CASE("schoolbook wraps with the quotient's sign") {
  CHECK(support::schoolbook({17, 4}, {1, 2, 3, 4}, {5, 6, 7, 8}) == Residues{12, 15, 2, 9});
  CHECK(support::schoolbook({17, 4, true}, {1, 2, 3, 4}, {5, 6, 7, 8}) == Residues{15, 0, 15, 9});
}

TEST_CASE("schoolbook carries past 128 bits") {
  constexpr std::uint64_t q = 4611686018427382913;
  const Residues minus_one(64, q - 1);
  const Residues product = support::schoolbook({q, 64}, minus_one, minus_one);
  for (std::size_t k = 0; k < 64; ++k) CHECK(product[k] == (2 * k + q - 62) % q);
  CHECK(support::pow_mod(3, q - 1, q) == 1);
}

TEST_CASE("schoolbook reproduces a public product") {
  for (const auto& file : support::read_vectors("rings/saber.txt")) {
    const auto field = [&](const char* name) { return support::residues(file.integers(name), 8192); };
    CHECK(support::schoolbook({8192, 256}, field("a0"), field("b0")) == field("ab0"));
  }
}
