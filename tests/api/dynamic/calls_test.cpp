// Every call of DynamicRing, for moduli of every class, against schoolbook and on each back end.
#include <array>
#include <list>
#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include <span>
#include <vector>

#include "moduli.hpp"
#include "support/model.hpp"
#include "support/processors.hpp"

namespace {

using ntt::DynamicRing;
using ntt::DynamicSpectrum;
using reference::friendly_moduli;
using reference::goldilocks;
using reference::other_moduli;
using support::Model;
using support::Random;
using support::Residues;
using Integers = std::vector<std::int64_t>;

template <class Check>
void for_each_ring(const std::vector<std::uint64_t>& moduli, std::initializer_list<std::size_t> degrees,
                   Check check) {
  for (const std::uint64_t q : moduli) {
    for (const std::size_t n : degrees) {
      const bool cyclic = (q / 3 + n) % 3 == 0;
      const Model model{q, n, cyclic ? -1 : 1};
      Random random(q + n);
      for (const int round : {0, 1, 3}) {
        CAPTURE(q, n, cyclic, round);
        const Residues a = model.operand(round, random);
        const Residues b = model.operand(round, random);
        const auto on_ring = check(model, a, b, random);
        support::on_each_processor([&] {
          on_ring(q == 0 ? DynamicRing::wrapping(n, {.cyclic = cyclic})
                         : DynamicRing(q, n, {.cyclic = cyclic}));
        });
      }
    }
  }
}

Integers centered(const Model& model, const Residues& a) {
  Integers out;
  for (const std::uint64_t x : a) out.push_back(model.centered(x));
  return out;
}

auto elementwise(const Model& model, const Residues& a, const Residues& b, Random& random) {
  Integers any(model.n);
  for (auto& x : any) x = random.below(4) == 0 ? INT64_MIN : static_cast<std::int64_t>(random.next());
  const std::int64_t c = any[0];
  Residues powers = a;
  std::uint64_t power = 1;
  for (std::uint64_t& x : powers) {
    x = model.times(x, power);
    power = model.times(power, model.residue(c));
  }
  return [=](const DynamicRing& ring) {
    Residues out(model.n);
    Integers signed_out(model.n);
    ring.add(out, ntt::reduced(a), ntt::reduced(b));
    REQUIRE(out == model.add(a, b));
    ring.subtract(ntt::centered(signed_out), a, any);
    REQUIRE(signed_out == centered(model, model.add(a, model.reduce(any), -1)));
    ring.negate(out, a);
    REQUIRE(out == model.scale(a, -1));
    ring.scale(out, any, c);
    REQUIRE(out == model.scale(model.reduce(any), c));
    out = b;
    ring.scale_add(ntt::reduced(out), ntt::reduced(a), -1);
    REQUIRE(out == model.add(b, a, -1));
    ring.scale_powers(out, a, c);
    REQUIRE(out == powers);
    for (const std::int64_t k : {std::int64_t{3}, std::int64_t{-3}}) {
      out = a;
      ring.shift(out, out, k);
      REQUIRE(out == model.substitute(a, 1, k));
    }
    ring.automorphism(out, a, -5);
    REQUIRE(out == model.substitute(a, -5, 0));
  };
}

auto products(const Model& model, const Residues& a, const Residues& b, Random& random) {
  const Residues product = model.multiply(a, b);
  const Residues square = model.multiply(a, a);
  const Integers digits = model.small(static_cast<int>(random.below(4)), 64, random);
  const Residues by_digits = model.multiply(a, model.reduce(digits));
  return [=](const DynamicRing& ring) {
    Residues out = a;
    ring.multiply(out, ntt::reduced(out), b);
    REQUIRE(out == product);
    Integers signed_out(model.n);
    ring.multiply(ntt::centered(signed_out), a, a);
    REQUIRE(signed_out == centered(model, square));

    // More terms than the primes of a bounded spectrum are sure to hold, and one that needs more primes.
    std::vector<DynamicSpectrum> left(300, ring.spectrum(a));
    std::vector<DynamicSpectrum> right(300, ring.spectrum(digits, 64));
    right[7] = ring.spectrum(b);
    right[8] = DynamicSpectrum();
    ring.dot(out, left, right);
    REQUIRE(out == model.add(product, by_digits, 298));
    ring.dot(out, std::span(left).first(1), std::span(right).first(1));
    REQUIRE(out == by_digits);
    ring.dot(out, std::span(left).first(0), std::span(right).first(0));
    REQUIRE(out == Residues(model.n));
  };
}

auto values(const Model& model, const Residues& a, const Residues& b, Random& /*random*/) {
  const Residues product = model.multiply(a, b);
  return [=](const DynamicRing& ring) {
    if (!ring.has_transform()) return;
    Residues x(model.n);
    Residues y = b;
    Residues out(model.n);
    ring.forward(x, ntt::reduced(a));
    ring.forward(y);
    ring.multiply_values(out, ntt::reduced(x), ntt::reduced(y));
    ring.multiply_add_values(ntt::reduced(out), ntt::reduced(x), y);
    ring.inverse(ntt::reduced(out));
    REQUIRE(out == model.scale(product, 2));
    for (const std::size_t terms : {2U, 8U, 19U}) {
      out = x;
      ring.dot_values(out, std::vector(terms, ntt::reduced(out)), std::vector(terms, ntt::reduced(y)));
      ring.inverse(out);
      REQUIRE(out == model.scale(product, terms));
    }
    ring.dot_values(out, std::list(3, x), std::array{y, y, y});
    ring.inverse(out);
    REQUIRE(out == model.scale(product, 3));
    ring.automorphism_values(y, ntt::reduced(x), 5);
    ring.inverse(out, y);
    REQUIRE(out == model.substitute(a, 5, 0));
  };
}

}  // namespace

TEST_CASE("Element-wise calls work modulo anything") {
  for_each_ring(other_moduli(), {1, 7, 293}, elementwise);
  for_each_ring(friendly_moduli(), {64}, elementwise);
}

TEST_CASE("Products and spectra work modulo anything") {
  for_each_ring(other_moduli(), {1, 13, 256}, products);
  for_each_ring(friendly_moduli(), {4, 32, 256}, products);
  for_each_ring({std::uint64_t{1} << 32, 1000000007, 0, 2013265921, goldilocks}, {1024}, products);
}

TEST_CASE("Short products work at each length where the method changes") {
  for_each_ring(other_moduli(), {2, 8, 17, 24, 48, 49, 64}, products);
  for_each_ring(friendly_moduli(), {8, 16, 64, 128}, products);
}

TEST_CASE("Calls on values work in every class, with blocks of any size") {
  for_each_ring(friendly_moduli(), {1, 2, 16, 32, 64, 128, 256, 512, 1024}, values);
}

TEST_CASE("convolve_into gives any stretch of terms") {
  Random random(18);
  for (const std::uint64_t q :
       {std::uint64_t{998244353}, std::uint64_t{1000000007}, std::uint64_t{1} << 40, ~std::uint64_t{0}}) {
    for (int trial = 0; trial < 60; ++trial) {
      const Model model{q, 1};
      const Residues a = model.operand(trial % 4, random, 1 + random.below(trial % 2 == 0 ? 20 : 300));
      const Residues b = model.operand(trial % 4, random, 1 + random.below(700));
      Residues wanted = model.convolve(a, b);
      const std::size_t first = trial % 3 == 0 ? 0 : random.below(wanted.size() + 3);
      Residues out(random.below(wanted.size() + 9), 7);
      CAPTURE(q, a.size(), b.size(), first, out.size());
      wanted.resize(std::max(wanted.size(), first + out.size()));
      ntt::convolve_into(out, a, b, q, first);
      REQUIRE(std::ranges::equal(out, std::span(wanted).subspan(first, out.size())));
      out = b;
      ntt::convolve_into(out, a, out, q);
      REQUIRE(std::ranges::equal(out, std::span(wanted).first(out.size())));
    }
  }
}

TEST_CASE("convolve_wrapping works modulo 2^64, and convolve on bools") {
  const Model model{0, 1};
  Random random(19);
  const Residues a = model.operand(1, random, 200);
  const Residues b = model.operand(0, random, 90);
  CHECK(ntt::convolve_wrapping(a, b) == model.convolve(a, b));
  const std::array bits{true, true, false};
  CHECK(ntt::convolve(bits, bits, 2) == std::vector{true, false, true, false, false});
}

TEST_CASE("Bad arguments of the element-wise calls are errors, and nothing is written") {
  const DynamicRing ring(1U << 20, 8);
  const Residues a(8, 65);
  Residues out(8, 7);
  const std::array own{ring.spectrum(a, 65)};
  CHECK_THROWS_AS(ring.spectrum(a, 64), ntt::Error);
  CHECK_THROWS_AS(DynamicRing(12289, 8).spectrum(a, 64), ntt::Error);
  CHECK_THROWS_AS(ring.dot(out, own, std::array{DynamicRing(1U << 20, 8, {.cyclic = true}).spectrum(a)}),
                  ntt::Error);
  CHECK_THROWS_AS(ring.dot(out, own, std::array{own[0], own[0]}), ntt::Error);
  CHECK_THROWS_AS(ring.automorphism(out, a, 2), ntt::Error);
  CHECK_THROWS_AS(ring.automorphism_values(out, a, 3), ntt::Error);
  CHECK_THROWS_AS(ring.block_size(), ntt::Error);
  CHECK_THROWS_AS(ring.add(out, a, Residues(7)), ntt::Error);
  CHECK_THROWS_AS(DynamicRing(17, 8).dot_values(out, std::array{a, Residues(9)}, std::array{a, a}),
                  ntt::Error);
  CHECK_THROWS_AS(DynamicRing(0, 8), ntt::Error);
  CHECK(out == Residues(8, 7));
  CHECK(DynamicRing(3329, 256).block_size() == 2);
}
