// examples/lde against Plonky3's answers.
#include <iterator>

#include "lde/extension.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace {

template <class Word>
std::vector<Word> words_of(const std::string& text) {
  std::istringstream numbers(text);
  return {std::istream_iterator<Word>(numbers), {}};
}

template <class Word>
void check_field(const std::string& file, const lde::Field<Word>& field) {
  for (const support::Record& record : support::read_vectors(file)) {
    const auto n = static_cast<std::size_t>(record.integer("n"));
    const lde::Extension extension(field, n);
    std::vector<Word> extended(2 * n);
    for (std::int64_t i = 0; i < record.integer("cases"); ++i) {
      extension.extend(extended, words_of<Word>(record.text("a" + std::to_string(i))));
      CHECK(extended == words_of<Word>(record.text("lde_a" + std::to_string(i))));
    }
    std::vector<Word> matrix(2 * n);
    const std::vector<Word> columns[] = {words_of<Word>(record.text("a0")),
                                         words_of<Word>(record.text("a1"))};
    for (std::size_t i = 0; i < 2 * n; ++i) matrix[i] = columns[i % 2][i / 2];
    std::vector<Word> rows(4 * n);
    extension.extend_columns(rows, matrix, 2);
    for (std::size_t column = 0; column < 2; ++column) {
      for (std::size_t i = 0; i < 2 * n; ++i) extended[i] = rows[2 * i + column];
      ntt::bit_reverse(extended);
      CHECK(extended == words_of<Word>(record.text("lde_a" + std::to_string(column))));
    }
    CHECK_THROWS_AS(extension.extend(extended, extended), std::invalid_argument);
  }
}

}  // namespace

TEST_CASE("columns over BabyBear extend as in Plonky3") {
  check_field("rings/babybear-n256.txt", lde::babybear);
}

TEST_CASE("columns over Goldilocks extend as in Plonky3") {
  check_field("rings/goldilocks-n256.txt", lde::goldilocks);
}
