// The transforms of a matrix's columns, against the transform of each column alone and on each back end.
#include <ntt/dynamic.hpp>

#include "moduli.hpp"
#include "support/model.hpp"
#include "support/processors.hpp"

namespace {

using support::Residues;

Residues column_of(const auto& matrix, std::size_t width, std::size_t column) {
  Residues numbers;
  for (std::size_t i = column; i < matrix.size(); i += width) numbers.push_back(matrix[i]);
  return numbers;
}

template <class Word>
void check_columns(const ntt::DynamicRing& ring, std::size_t width, int round) {
  const support::Model model{ring.modulus(), ring.degree()};
  if (!ring.has_transform() || model.q - 1 > Word(-1)) return;
  CAPTURE(model.q, model.n, width, round);
  support::Random random(model.q + width);
  const Residues given = model.operand(round, random, model.n * width);
  std::vector<Word> matrix(given.begin(), given.end());
  for (Word& x : matrix) x = static_cast<Word>(x + (Word(-1) - x) / model.q * model.q);  // not residues
  ring.forward_columns(matrix, width);
  for (std::size_t column = 0; column < width; ++column) {
    Residues wanted = column_of(given, width, column);
    ring.forward(wanted);
    REQUIRE(column_of(matrix, width, column) == wanted);
  }
  ring.inverse_columns(ntt::reduced(matrix), width);
  REQUIRE(std::ranges::equal(matrix, given));
}

}  // namespace

TEST_CASE("Columns of any width are transformed as each would be alone") {
  support::on_each_processor([] {
    for (const std::uint64_t q : reference::friendly_moduli()) {
      for (const std::size_t n : {1U, 2U, 4U, 8U, 16U, 32U, 256U}) {
        const ntt::DynamicRing ring(q, n, {.cyclic = (q / 3 + n) % 3 == 0});
        int round = 0;
        for (const std::size_t width : {1U, 16U, 3U, 70U}) {
          check_columns<std::uint32_t>(ring, width, round);
          check_columns<std::uint64_t>(ring, width, round++);
        }
      }
    }
  });
  check_columns<std::uint16_t>(ntt::DynamicRing(3329, 256), 32, 0);
  check_columns<std::uint32_t>(ntt::DynamicRing(2013265921, 1 << 13, {.cyclic = true}), 32, 0);
}

TEST_CASE("The columns of a matrix hold values at the powers of the root") {
  const ntt::DynamicRing ring(17, 4, {.cyclic = true, .root = 4});
  std::vector matrix{1, 0, 2, 1, 3, 0, 4, 0};  // 1 + 2x + 3x^2 + 4x^3 beside x, at 1, -1, 4 and -4
  ring.forward_columns(ntt::centered(matrix), 2);
  CHECK(matrix == std::vector{-7, 1, -2, -1, 7, 4, 6, -4});
}

TEST_CASE("A matrix of the wrong size is an error, and nothing is written") {
  Residues matrix(24, 7);
  CHECK_THROWS_AS(ntt::DynamicRing(17, 8).forward_columns(matrix, 2), ntt::Error);
  CHECK_THROWS_AS(ntt::DynamicRing(17, 8).inverse_columns(matrix, -3), ntt::Error);
  CHECK_THROWS_AS(ntt::DynamicRing(17, 8).inverse_columns(matrix, (std::uint64_t{1} << 61) + 3), ntt::Error);
  CHECK_THROWS_AS(ntt::DynamicRing(16, 8).forward_columns(matrix, 3), ntt::Error);
  CHECK(matrix == Residues(24, 7));
}
