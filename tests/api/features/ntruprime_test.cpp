// Reciprocals modulo trinomials, and NTRU Prime's steps, against schoolbook and Euclid's algorithm.
#include <ntt/schemes/ntruprime.hpp>

#include "api/features/checks.hpp"
#include "programs/protocols/reference.hpp"

using namespace features;

namespace {

bool is_unit(const Model& model, const Residues& a) {
  Residues divisor(model.n + 1);
  divisor[0] = model.residue(model.constant);
  divisor[model.power] = model.residue(model.middle);
  divisor[model.n] = 1;
  return coprime(a, divisor, model.q);
}

/// Returns whether a is a unit.
template <class R>
bool check_reciprocal(const Residues& a) {
  const Model model = model_of(R{});
  const auto inverse = ntt::reciprocal(ntt::Poly<R>::from(ntt::reduced(a)));
  CAPTURE(model.q, model.n, a);
  REQUIRE(inverse.has_value() == is_unit(model, a));
  if (inverse) REQUIRE(model.multiply(a, held(*inverse)) == one(model.n));
  return inverse.has_value();
}

/// Returns the number of units.
template <class R>
int check_every_reciprocal() {
  Residues a(R::degree);
  int units = 0;
  for (std::size_t carry = 0; carry < R::degree;) {
    units += check_reciprocal<R>(a) ? 1 : 0;
    for (carry = 0; carry < R::degree && ++a[carry] == R::modulus; ++carry) a[carry] = 0;
  }
  return units;
}

using Signed = std::vector<std::int64_t>;

Signed short_polynomial(std::size_t n, std::size_t weight, Random& random) {
  Signed a(n);
  for (std::size_t placed = 0; placed < weight;) {
    std::int64_t& x = a[random.below(n)];
    if (x != 0) continue;
    x = random.below(2) == 0 ? 1 : -1;
    ++placed;
  }
  return a;
}

template <class Ternary>
Signed signed_of(const Ternary& a) {
  const auto numbers = a.centered();
  return {numbers.begin(), numbers.end()};
}

std::int64_t nearest_multiple_of_3(std::int64_t x) {
  return x % 3 == 0 ? x : (x + 1) % 3 == 0 ? x + 1 : x - 1;
}

template <class Set>
void check_exchange() {
  using Ternary = typename Set::Ternary;
  const Model rq = model_of(typename Set::Ring{});
  const Model r3{3, rq.n, -1, -1, 1};
  Random random(rq.q);

  const Signed f = short_polynomial(rq.n, Set::weight, random);
  Signed g = rq.small(0, 1, random);
  while (!is_unit(r3, r3.reduce(g))) g = rq.small(0, 1, random);
  const auto g_inverse = Set::r3_inverse(Ternary::from(g));
  REQUIRE(g_inverse.has_value());
  REQUIRE(r3.multiply(r3.reduce(g), r3.reduce(signed_of(*g_inverse))) == one(rq.n));
  REQUIRE_FALSE(Set::r3_inverse(Ternary()).has_value());
  const auto h = Set::public_key(Ternary::from(f), Ternary::from(g));
  REQUIRE(rq.multiply(held(h), rq.scale(rq.reduce(f), 3)) == rq.reduce(g));

  for (const std::size_t weight : {Set::weight, Set::weight - 1, Set::weight + 1}) {
    const Signed r = short_polynomial(rq.n, weight, random);
    Signed rounded;
    for (const std::uint64_t x : rq.multiply(held(h), rq.reduce(r)))
      rounded.push_back(nearest_multiple_of_3(rq.centered(x)));
    const auto c = Set::encrypt(Ternary::from(r), h);
    REQUIRE(held(c) == rq.reduce(rounded));

    Signed ones(rq.n);
    std::fill_n(ones.begin(), Set::weight, 1);
    REQUIRE(signed_of(Set::decrypt(c, Ternary::from(f), *g_inverse)) == (weight == Set::weight ? r : ones));
  }

  const Signed all(rq.n, 1);
  REQUIRE(r3.reduce(signed_of(Set::r3_mul(Ternary::from(all), Ternary::from(all)))) ==
          r3.multiply(r3.reduce(all), r3.reduce(all)));
  for (std::size_t first = 0; first < rq.q; first += rq.n) {
    const auto a = Set::Poly::generate([&](std::size_t i) { return first + i; });
    Signed rounded;
    for (const std::uint64_t x : held(a)) rounded.push_back(nearest_multiple_of_3(rq.centered(x)));
    REQUIRE(held(Set::round(a)) == rq.reduce(rounded));
  }
}

}  // namespace

TEST_CASE("Every reciprocal modulo small trinomials") {
  // x^5 - x - 1 is irreducible modulo 3. x^4 + 2 x^2 + 1 is (x - 2)^2 (x + 2)^2 modulo 5.
  CHECK(check_every_reciprocal<ntt::Ring<3, 5, ntt::Trinomial<1, -1, -1>>>() == 242);
  CHECK(check_every_reciprocal<ntt::Ring<5, 4, ntt::Trinomial<2, 2, 1>>>() == 400);
  CHECK(check_every_reciprocal<ntt::Ring<3, 7, ntt::Trinomial<1, -1, -1>>>() > 0);
}

TEST_CASE("Reciprocals modulo a trinomial and a prime that fills the word") {
  using R = ntt::Ring<0 - std::uint64_t{59}, 16, ntt::Trinomial<15, INT64_MIN, 7>>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const auto inverse = ntt::reciprocal(ntt::Poly<R>::from(a));
    REQUIRE(inverse.has_value());
    REQUIRE(model.multiply(a, held(*inverse)) == one(model.n));
  });
}

TEST_CASE("Sparse elements of NTRU Prime's field have reciprocals, and zero has none") {
  using Set = ntt::schemes::Sntrup761;
  CHECK_FALSE(check_reciprocal<Set::Ring>(Residues(761)));
  CHECK((Set::rq_inverse({}) == Set::Poly()));
  for (const std::size_t power : {0U, 760U}) {
    Residues a(761);
    a[power] = 4590;
    CHECK(check_reciprocal<Set::Ring>(a));
  }
}

TEMPLATE_TEST_CASE("NTRU Prime's key generation, encryption and decryption", "", ntt::schemes::Sntrup653,
                   ntt::schemes::Sntrup761, ntt::schemes::Sntrup857) {
  check_exchange<TestType>();
}
