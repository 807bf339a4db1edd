// Extends a column over BabyBear and one over Goldilocks, and checks every value by Horner's rule.
#include <iostream>
#include <random>
#include <vector>

#include "../common/verdict.hpp"
#include "extension.hpp"

namespace {

/// a b + c modulo q, by doubling, for residues a and c.
std::uint64_t multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t q) {
  const auto add = [q](std::uint64_t x, std::uint64_t y) { return x >= q - y ? x - (q - y) : x + y; };
  for (; b != 0; b /= 2, a = add(a, a)) c = b % 2 != 0 ? add(c, a) : c;
  return c;
}

/// p(x), p(x step), p(x step^2) and so on.
template <class Word>
std::vector<Word> values(const std::vector<Word>& p, std::uint64_t x, Word step, std::size_t count, Word q) {
  std::vector<Word> out(count);
  for (Word& value : out) {
    for (std::size_t i = p.size(); i-- > 0;) value = static_cast<Word>(multiply_add(value, x, p[i], q));
    x = multiply_add(x, step, 0, q);
  }
  return out;
}

template <class Word>
bool extends(const char* name, const lde::Field<Word>& field) {
  constexpr std::size_t n = 256;
  std::mt19937_64 random(1);
  std::vector<Word> p(n), extended(2 * n);
  for (Word& coefficient : p) coefficient = static_cast<Word>(random() % field.q);

  const std::vector<Word> column = values(p, 1, field.root_of_order(n), n, field.q);
  const lde::Extension extension(field, n);
  extension.extend(extended, column);
  std::vector<Word> as_matrix(2 * n);
  extension.extend_columns(as_matrix, column, 1);
  ntt::bit_reverse(as_matrix);
  std::cout << name << ": p(1) = " << column[0] << ", p(" << field.generator << ") = " << extended[0] << '\n';
  return extended == as_matrix &&
         extended == values(p, field.generator, field.root_of_order(2 * n), 2 * n, field.q);
}

}  // namespace

int main() {
  return examples::verdict("lde",
                           extends("BabyBear", lde::babybear) && extends("Goldilocks", lde::goldilocks));
}
