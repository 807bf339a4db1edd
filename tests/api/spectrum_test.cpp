#include <concepts>
#include <optional>
#include <vector>

#include "common.hpp"
#include "support/transform.hpp"

using namespace api;
using ntt::forward, ntt::inverse, ntt::Poly, ntt::Spectrum;

template <class R>
concept has_values = requires(const Spectrum<R>& spectrum) { spectrum.values(); };

static_assert(std::regular<Spectrum<MlKem>>);
static_assert(multipliable<Spectrum<Tiny>, Spectrum<Tiny>> && !multipliable<Spectrum<Tiny>, Spectrum<MlKem>>);
static_assert(!multipliable<Poly<Tiny>, Spectrum<Tiny>> && !multipliable<Spectrum<Tiny>, Poly<Tiny>>);
static_assert(has_values<MlKem> && !has_values<Saber>);

// A transform needs an odd prime, a power of two, and blocks of at most 8.
static_assert(ntt::Ring<3329, 1024>::has_transform && !ntt::Ring<3329, 2048>::has_transform);
static_assert(ntt::Ring<3329, 2048, ntt::Cyclic>::has_transform);
static_assert(!Saber::has_transform && !ntt::Ring<2, 4>::has_transform &&
              !ntt::Ring<12289, 768>::has_transform);
static_assert(MlKem::root() == 17 && ntt::Ring<8380417, 256>::root() == 1753);
static_assert(ntt::Ring<12289, 512>::root() == 49 && ntt::Ring<12289, 1024>::root() == 7);
static_assert(support::StandardTransform{{1073479681, 4096}, ntt::Ring<1073479681, 4096>::root()}.blocks() ==
              4096);

TEST_CASE("values is the standard transform, and owns its numbers") {
  const auto values = forward(Poly<Tiny>{1, 2, 3, 4}).values();
  CHECK(support::widen(values) == Residues{15, 11, 13, 16});
  CHECK(values.size() == 4);
  CHECK(values[3] == 16);
}

TEST_CASE("from_values takes exactly n values of any size") {
  const std::vector<long long> values{15 - 17, 11 + 17 * 1000, 13, -1};
  CHECK(inverse(Spectrum<Tiny>::from_values(values)) == Poly<Tiny>{1, 2, 3, 4});
  for (const std::size_t length : {0U, 255U, 257U}) {
    const std::string text =
        error_of([&] { (void)Spectrum<MlKem>::from_values(std::vector<int>(length, 1999)); });
    CAPTURE(text);
    CHECK((mentions(text, std::to_string(length)) && mentions(text, "256") && !mentions(text, "1999")));
  }
}

TEST_CASE("a root is accepted only with the right order, and changes the values but not a product") {
  const auto accepted = []<std::size_t... R>(std::index_sequence<R...>) {
    return std::vector<bool>{ntt::supported<17, 4, ntt::Root<R>>...};
  };
  CHECK(accepted(std::index_sequence<2, 8, 9, 15>{}) == std::vector<bool>(4, true));
  CHECK(accepted(std::index_sequence<4, 16, 1, 0, 3>{}) == std::vector<bool>(5, false));

  using R = ntt::Ring<17, 4, ntt::Root<9>>;
  STATIC_REQUIRE(R::root() == 9);
  const Poly<R> a{1, 2, 3, 4};
  const auto values = forward(a).values();
  for (std::size_t i = 0; i < 4; ++i)
    CHECK(values[i] == support::StandardTransform{{17, 4}, 9}.value(read(a), i));
  CHECK(read(a * Poly<R>{5, 6, 7, 8}) == Residues{12, 15, 2, 9});
}

TEMPLATE_TEST_CASE("spectra add, subtract and multiply like their polynomials", "", MlKem, Saber) {
  using R = TestType;
  for (const auto& pair : support::pattern_pairs) {
    const Poly<R> a = sample<R>(1, pair.a), b = sample<R>(2, pair.b), ab = schoolbook(a, b);
    const Spectrum<R> x = forward(a), y = forward(b);
    CHECK(inverse(x) == a);
    CHECK(inverse(x + y) == a + b);
    CHECK(inverse(x - y) == a - b);
    CHECK(inverse(x * y) == ab);
    CHECK(inverse(x * y + x) == ab + a);
    CHECK(inverse(x * y - y * y) == ab - schoolbook(b, b));
    CHECK(inverse((x + y) * y) == schoolbook(a + b, b));
    CHECK(inverse(x * y * x) == schoolbook(ab, a));
    const Spectrum<R> stored = x * y;
    CHECK(inverse(stored * stored) == schoolbook(ab, ab));
  }
}

TEMPLATE_TEST_CASE("a product of temporaries does not dangle, and takes any number of terms", "", MlKem,
                   Saber) {
  using R = TestType;
  const Poly<R> a = sample<R>(1, Pattern::highest), b = sample<R>(2, Pattern::first_high);
  auto sum = [&] { return forward(a) * forward(b); }();
  const Spectrum<R> x = forward(a), y = forward(b);
  for (int terms = 2; terms <= 300; ++terms) {
    sum += x * y;
    if (terms < 20 || terms == 300) REQUIRE(inverse(sum) == schoolbook(a, b) * terms);
  }
}

TEMPLATE_TEST_CASE("doubling a spectrum again and again never overflows", "", MlKem, Saber) {
  Poly<TestType> a = sample<TestType>(1);
  const Poly<TestType> b = sample<TestType>(2);
  Spectrum<TestType> x = forward(a);
  for (int i = 0; i < 70; ++i) {
    x = x + x + forward(b);
    a = a + a + b;
    REQUIRE(inverse(x * forward(b)) == schoolbook(a, b));
  }
}

TEST_CASE("spectra are equal when their polynomials are, however they were reached") {
  const auto a = sample<MlKem>(1), b = sample<MlKem>(2);
  const Spectrum<MlKem> direct = forward(schoolbook(a, b) + a),
                        indirect = forward(a) * forward(b) + forward(a);
  CHECK(direct == indirect);
  CHECK(direct == Spectrum<MlKem>::from_values(direct.values()));
  CHECK(direct != forward(a));
  CHECK(Spectrum<MlKem>() == forward(Poly<MlKem>()));
}

// Blocks of one, two and eight values.
TEMPLATE_TEST_CASE("reciprocal inverts the units, and only those", "", Tiny, MlKem, (ntt::Ring<17, 64>)) {
  using R = TestType;
  int units = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Poly<R> a = sample<R>(seed);
    if (const std::optional<Poly<R>> b = ntt::reciprocal(a)) {
      CHECK(schoolbook(a, *b) == Poly<R>{1});
      ++units;
    }
  }
  CHECK(units >= 4);
  CHECK_FALSE(ntt::reciprocal(Poly<R>()).has_value());

  const support::StandardTransform standard{shape_of<R>, R::root()};
  for (const std::size_t block : {std::size_t{0}, standard.blocks() - 1}) {
    Poly<R> factor;  // of x^n + 1
    factor.set(standard.block_size(), 1);
    factor.set(0, R::modulus - standard.zeta(block));
    CHECK_FALSE(ntt::reciprocal(factor).has_value());
  }
}

// x^2 + 1 splits modulo 5, so 4 * 4 of the 25 polynomials are units.
TEST_CASE("reciprocal finds every unit of a whole ring") {
  using P = Poly<ntt::Ring<5, 2, ntt::arch::Scalar>>;
  int units = 0;
  for (int i = 0; i < 25; ++i) units += ntt::reciprocal(P{i % 5, i / 5}).has_value() ? 1 : 0;
  CHECK(units == 16);
}

TEST_CASE("bit_reverse permutes a power of two of values, and refuses other lengths") {
  std::vector<int> numbers{0, 1, 2, 3, 4, 5, 6, 7};
  ntt::bit_reverse(numbers);
  CHECK(numbers == std::vector<int>{0, 4, 2, 6, 1, 5, 3, 7});
  std::vector<int> one{5}, six{0, 1, 2, 3, 4, 5};
  ntt::bit_reverse(one);
  CHECK(one == std::vector<int>{5});
  CHECK(mentions(error_of([&] { ntt::bit_reverse(six); }), "6"));
  CHECK(six == std::vector<int>{0, 1, 2, 3, 4, 5});
}
