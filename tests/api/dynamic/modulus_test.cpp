// Every call of Modulus, against 128-bit integers and on each back end.
#include <array>
#include <list>
#include <ntt/modulus.hpp>
#include <numeric>
#include <span>

#include "moduli.hpp"
#include "support/model.hpp"
#include "support/processors.hpp"

namespace {

using ntt::Modulus;
using support::Model;
using support::Random;
using support::Residues;
using Integers = std::vector<std::int64_t>;

/// Calls check(modulus, model, round, random), where the model's n is the length.
void for_each_modulus(std::initializer_list<std::size_t> lengths, auto check) {
  std::vector<std::uint64_t> moduli = reference::other_moduli();
  for (const std::uint64_t q : reference::friendly_moduli()) moduli.push_back(q);
  support::on_each_processor([&] {
    for (const std::uint64_t q : moduli) {
      const Modulus modulus = q == 0 ? Modulus::wrapping() : Modulus(q);
      REQUIRE(modulus.value() == q);
      for (const std::size_t length : lengths) {
        Random random(q + length);
        for (int round = 0; round < Model::rounds; ++round) {
          CAPTURE(q, length, round);
          check(modulus, Model{q, length}, round, random);
        }
      }
    }
  });
}

Integers any_integers(std::size_t count, Random& random) {
  Integers numbers(count);
  for (auto& x : numbers) x = random.below(4) == 0 ? INT64_MIN : static_cast<std::int64_t>(random.next());
  return numbers;
}

Residues products(const Model& model, Residues a, const Residues& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = model.times(a[i], b[i]);
  return a;
}

void check_elementwise(const Modulus& modulus, const Model& model, int round, Random& random) {
  const Residues a = model.operand(round, random);
  const Residues b = model.operand(round, random);
  const Integers any = any_integers(model.n, random);
  Residues out(model.n);
  modulus.reduce(out, any);
  REQUIRE(out == model.reduce(any));
  modulus.negate(out, a);
  REQUIRE(out == model.scale(a, -1));
  modulus.add(out, ntt::reduced(a), ntt::reduced(b));
  REQUIRE(out == model.add(a, b));
  modulus.subtract(out, out, any);
  REQUIRE(out == model.add(model.add(a, b), model.reduce(any), -1));
  modulus.multiply(out, ntt::reduced(a), ntt::reduced(b));
  REQUIRE(out == products(model, a, b));
  modulus.multiply_add(out, any, b);
  REQUIRE(out == products(model, model.add(a, model.reduce(any)), b));
  modulus.scale(out, a, INT64_MIN);
  REQUIRE(out == model.scale(a, INT64_MIN));
  modulus.scale_add(ntt::reduced(out), ntt::reduced(b), -3);
  REQUIRE(out == model.add(model.scale(a, INT64_MIN), b, -3));
  Integers centered(model.n);
  modulus.reduce(ntt::centered(centered), a);
  REQUIRE(std::ranges::equal(centered, a, {}, {}, [&](std::uint64_t x) { return model.centered(x); }));
}

/// Residues in the narrowest words are read in place, and other numbers through a copy.
template <class Word>
void check_combine(const Modulus& modulus, const Model& model, int round, Random& random) {
  if (model.q - 1 > Word(-1)) return;
  for (const std::size_t count : {0U, 1U, 2U, 8U, 9U, 70U}) {
    const Residues factors = count == 0 ? Residues() : model.operand(round, random, count);
    std::vector<std::vector<Word>> rows;
    std::list<Integers> any;
    Residues wanted(model.n);
    Residues wanted_of_any(model.n);
    for (const std::uint64_t factor : factors) {
      const Residues row = model.operand(round, random);
      rows.emplace_back(row.begin(), row.end());
      wanted = model.add(wanted, row, factor);
      any.push_back(any_integers(model.n, random));
      wanted_of_any = model.add(wanted_of_any, model.reduce(any.back()), factor);
    }
    CAPTURE(count);
    std::vector<Word> out(model.n, 1);
    modulus.combine(out, any, factors);
    REQUIRE(std::ranges::equal(out, wanted_of_any));
    if (count == 0) continue;
    std::vector<decltype(ntt::reduced(out))> views;
    views.reserve(count);
    for (auto& row : rows) views.push_back(ntt::reduced(row));
    modulus.combine(rows.back(), views, factors);
    REQUIRE(std::ranges::equal(rows.back(), wanted));
  }
}

}  // namespace

TEST_CASE("A Modulus works on arrays of any length") {
  for_each_modulus({0, 1, 15, 64, 531}, check_elementwise);
}

TEST_CASE("combine sums any number of rows") {
  for_each_modulus({5, 48}, check_combine<std::uint32_t>);
  for_each_modulus({5, 48}, check_combine<std::uint64_t>);
  Random random(28);
  check_combine<std::uint64_t>(Modulus(1000000007), Model{1000000007, 600}, 0, random);
}

TEST_CASE("The output of a Modulus may overlap its operands in part") {
  const Model model{1000000007, 700};
  const Modulus modulus(model.q);
  Random random(29);
  const Residues all = model.operand(0, random, model.n + 2);
  const Residues low(all.begin(), all.end() - 2);
  const Residues high(all.begin() + 2, all.end());
  Residues memory = all;
  const auto from = [&](std::size_t first) { return std::span(memory).subspan(first, model.n); };
  modulus.multiply(from(1), from(0), from(2));
  CHECK(std::ranges::equal(from(1), products(model, low, high)));
  memory = all;
  modulus.combine(from(1), std::array{from(0), from(2)}, from(1).first(2));
  CHECK(std::ranges::equal(from(1), model.add(model.scale(low, all[1]), high, all[2])));
}

TEST_CASE("A Modulus raises and inverts single numbers") {
  for_each_modulus({1}, [](const Modulus& modulus, const Model& model, int round, Random& random) {
    const std::uint64_t c = model.operand(round, random)[0];
    std::uint64_t wanted = 1;
    for (unsigned e = 0; e < 10; ++e, wanted = model.times(wanted, c)) REQUIRE(modulus.power(c, e) == wanted);
    REQUIRE(modulus.power(-1, ~std::uint64_t{0}) == model.q - 1);
    const std::optional<std::uint64_t> inverse = modulus.inverse(c);
    REQUIRE(inverse.has_value() == (model.q == 0 ? c % 2 == 1 : std::gcd(c, model.q) == 1));
    if (inverse) REQUIRE(model.times(*inverse, c) == 1);
  });
  CHECK(Modulus(reference::goldilocks).power(7, reference::goldilocks - 1) == 1);
  CHECK(Modulus(17).inverse(-2) == 8);
}

TEST_CASE("Bad arguments of a Modulus are errors, and nothing is written") {
  CHECK_THROWS_AS(Modulus(1), ntt::Error);
  CHECK_THROWS_AS(Modulus(0), ntt::Error);
  CHECK_THROWS_AS(Modulus(-7), ntt::Error);
  const Modulus modulus(65537);
  const Residues a(8, 1);
  Residues out(8, 7);
  std::vector<std::uint16_t> narrow(8);
  CHECK_THROWS_AS(modulus.add(out, a, Residues(9)), ntt::Error);
  CHECK_THROWS_AS(modulus.reduce(narrow, a), ntt::Error);
  CHECK_THROWS_AS(modulus.combine(out, std::array{a, a}, std::array{1}), ntt::Error);
  CHECK_THROWS_AS(modulus.combine(out, std::array{a, Residues(7)}, std::array{1, 2}), ntt::Error);
  CHECK_THROWS_AS(modulus.power(2, -1), ntt::Error);
  CHECK(out == Residues(8, 7));
}
