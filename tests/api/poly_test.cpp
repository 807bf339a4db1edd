#include <array>
#include <climits>
#include <concepts>
#include <limits>
#include <list>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "common.hpp"

using namespace api;
using Poly = ntt::Poly<Tiny>;

template <std::uint64_t Q, class T>
constexpr bool stored_as = std::is_same_v<typename ntt::Ring<Q, 4>::Coefficient, T>;

static_assert(stored_as<2, std::uint16_t> && stored_as<65536, std::uint16_t>);
static_assert(stored_as<65537, std::uint32_t> && stored_as<1ULL << 32, std::uint32_t>);
static_assert(stored_as<(1ULL << 32) + 1, std::uint64_t>);
static_assert(MlKem::modulus == 3329 && MlKem::degree == 256);
static_assert(std::is_same_v<decltype(MlKem::modulus), const std::uint64_t>);
static_assert(
    std::is_same_v<decltype(std::declval<const Poly&>().coefficients()), std::span<const std::uint16_t, 4>>);
static_assert(std::regular<Poly> && std::regular<ntt::Poly<ntt::Ring<998244353, 65536>>>);
static_assert(std::derived_from<ntt::Error, std::invalid_argument>);

TEST_CASE("a Poly starts as zero, and a short input is padded") {
  CHECK(read(Poly()) == Residues{0, 0, 0, 0});
  CHECK(read(Poly{1, 2, -3}) == Residues{1, 2, 14, 0});
  CHECK(read(Poly{5}) == Residues{5, 0, 0, 0});
  CHECK(read(Poly::from(std::vector<int>{})) == Residues{0, 0, 0, 0});
}

TEST_CASE("from takes any range of integers") {
  const long array[] = {1, -1, 18};
  CHECK(Poly::from(array) == Poly{1, 16, 1});
  CHECK(Poly::from(std::array<unsigned char, 2>{255, 1}) == Poly{0, 1});
  CHECK(Poly::from(std::list<short>{4, 3, 2, -1}) == Poly{4, 3, 2, 16});
}

TEST_CASE("a long input is an error that gives the lengths and no coefficient") {
  const std::string text = error_of([] { (void)ntt::Poly<MlKem>::from(std::vector<int>(257, 1999)); });
  CAPTURE(text);
  CHECK((mentions(text, "257") && mentions(text, "256") && !mentions(text, "1999")));
  CHECK_THROWS_AS(Poly::from(std::list<int>(5)), ntt::Error);
  CHECK_THROWS_AS((Poly{1, 2, 3, 4, 5}), ntt::Error);
}

namespace {

template <class R, class T>
void check_reduces() {
  constexpr T low = std::numeric_limits<T>::min(), high = std::numeric_limits<T>::max();
  constexpr auto q = static_cast<T>(R::modulus), minus_q = static_cast<T>(0 - R::modulus);
  std::vector<T> numbers{low, low + 1, high, high - 1, 0, 1, q, minus_q, static_cast<T>(-1), high / 2};
  support::Random random(R::modulus);
  while (numbers.size() < R::degree) numbers.push_back(static_cast<T>(random.next()));
  INFO("q = " << R::modulus << ", from " << +low << " to " << +high);
  CHECK(read(ntt::Poly<R>::from(numbers)) == support::residues(numbers, R::modulus));
}

template <std::uint64_t Q, class... T>
void check_reduces_all() {
  (check_reduces<ntt::Ring<Q, 75>, T>(), ...);
}

}  // namespace

TEST_CASE("every value of every integer type is reduced") {
  using std::int16_t, std::int32_t, std::int64_t, std::uint16_t, std::uint32_t, std::uint64_t;
  check_reduces_all<3329, signed char, unsigned char, int16_t, uint16_t, int32_t, uint32_t, long long,
                    uint64_t>();
  check_reduces_all<2, int16_t, int64_t, uint64_t>();
  check_reduces_all<3, int32_t, int64_t, uint64_t>();
  check_reduces_all<65535, int16_t, uint16_t, int64_t>();
  check_reduces_all<65536, int16_t, uint32_t, int64_t>();
  check_reduces_all<8380417, int16_t, int32_t, uint32_t, int64_t, uint64_t>();
  check_reduces_all<4294967295, int32_t, uint32_t, int64_t, uint64_t>();
  check_reduces_all<(1ULL << 62) - 1, signed char, int32_t, int64_t, uint64_t>();
}

TEST_CASE("set, generate and braces reduce like any input") {
  Poly a;
  a.set(0, -1);
  a.set(1, INT64_MIN);
  a.set(3, UINT64_MAX - 1);
  CHECK(read(a) == Residues{16, 8, 0, 16});
  CHECK(a[1] == 8);
  CHECK(read(Poly{INT64_MIN, INT64_MAX}) == Residues{8, 8, 0, 0});
  CHECK(read(Poly{UINT64_MAX - 1}) == Residues{16, 0, 0, 0});
  CHECK(read(Poly::generate([](std::size_t i) { return 16 - 9 * static_cast<int>(i); })) ==
        Residues{16, 7, 15, 6});
}

TEST_CASE("an index past the end is an error") {
  ntt::Poly<MlKem> a;
  CHECK(mentions(error_of([&] { (void)a[300]; }), "300"));
  CHECK_THROWS_AS(a.centered(256), ntt::Error);
  CHECK_THROWS_AS(a.set(256, 1), ntt::Error);
  CHECK(a == ntt::Poly<MlKem>());
}

TEST_CASE("centered lies above -q/2 and up to q/2") {
  const Poly odd{8, 9, 0, 16};
  CHECK(std::array{odd.centered(0), odd.centered(1), odd.centered(2), odd.centered(3)} ==
        std::array<std::int64_t, 4>{8, -8, 0, -1});
  const ntt::Poly<Saber> even{4096, 4097};
  CHECK(even.centered(0) == 4096);
  CHECK(even.centered(1) == -4095);
}

TEST_CASE("a multiple of q comes out as 0") {
  using P = ntt::Poly<MlKem>;
  const Residues zero(256);
  CHECK(read(P{-3329, 0, 3329, 6658}) == zero);
  const P a = sample<MlKem>(1), same = sample<MlKem>(1);
  CHECK(read(a - same) == zero);
  CHECK(read(a + -a) == zero);
  CHECK(read(-P()) == zero);
  CHECK(read(a * 3329) == zero);
  CHECK(read(a * P()) == zero);
  CHECK(read(ntt::inverse(ntt::forward(a) - ntt::forward(same))) == zero);
  CHECK(support::widen((ntt::forward(a) + ntt::forward(-a)).values()) == zero);
}

TEST_CASE("products wrap with the quotient's sign") {
  CHECK(read(Poly{1, 2, 3, 4} * Poly{5, 6, 7, 8}) == Residues{12, 15, 2, 9});
  using Cyclic = ntt::Poly<ntt::Ring<17, 4, ntt::Cyclic>>;
  CHECK(read(Cyclic{1, 2, 3, 4} * Cyclic{5, 6, 7, 8}) == Residues{15, 0, 15, 9});
  STATIC_REQUIRE_FALSE(multipliable<Poly, Cyclic>);
}

TEST_CASE("a composite modulus does not hang the search for a root") {
  const auto check = []<std::uint64_t Q>(std::integral_constant<std::uint64_t, Q>) {
    using R = ntt::Ring<Q, 4, ntt::arch::Scalar>;
    STATIC_REQUIRE_FALSE(R::has_transform);
    CHECK(read(ntt::Poly<R>{1, 2, 3, 4} * ntt::Poly<R>{5, 6, 7, 8}) == Residues{Q - 56, Q - 36, 2, 60});
  };
  check(std::integral_constant<std::uint64_t, 289>{});
  check(std::integral_constant<std::uint64_t, 4097>{});
  check(std::integral_constant<std::uint64_t, 3215031751>{});
  check(std::integral_constant<std::uint64_t, 4294967297>{});
}

TEMPLATE_TEST_CASE_SIG("sums and integer multiples are right at the extremes", "", ((std::uint64_t Q), Q), 2,
                       3329, 65535, 65536, 4294967295, 4611686018427387903) {
  using R = ntt::Ring<Q, 37>;
  for (const auto& pair : support::pattern_pairs) {
    const auto a = sample<R>(1, pair.a), b = sample<R>(2, pair.b);
    const auto each = [](auto f) { return ntt::Poly<R>::generate(f); };
    const auto times = [&](auto factor) {
      return each([&](std::size_t i) { return support::mul_mod(a[i], support::residue(factor, Q), Q); });
    };
    CHECK(a + b == each([&](std::size_t i) { return std::uint64_t{a[i]} + b[i]; }));
    CHECK(a - b == each([&](std::size_t i) { return Q + a[i] - b[i]; }));
    CHECK(-a == times(-1));
    CHECK(a * INT64_MIN == times(INT64_MIN));
    CHECK(UINT64_MAX * a == times(UINT64_MAX));
    CHECK(a * -1 == times(-1));
  }
}

TEST_CASE("compound assignment works, also on itself") {
  Poly a{1, 2, 3, 4};
  const Poly& alias = a;
  CHECK(read(a *= alias) == Residues{10, 14, 11, 3});
  CHECK(read(a += alias) == Residues{3, 11, 5, 6});
  CHECK(read(a *= -2) == Residues{11, 12, 7, 5});
  CHECK(read(a -= Poly{1}) == Residues{10, 12, 7, 5});
  CHECK(read(a -= alias) == Residues{0, 0, 0, 0});
}

TEST_CASE("equality sees every coefficient") {
  const auto a = sample<MlKem>(1);
  for (std::size_t i = 0; i < MlKem::degree; ++i) {
    auto b = a;
    REQUIRE(a == b);
    b.set(i, a[i] + 1);
    REQUIRE(a != b);
  }
}

TEST_CASE("a Poly on the heap is a value too") {
  using Large = ntt::Poly<ntt::Ring<998244353, 65536>>;
  Large a{1, 2}, copy = a;
  copy.set(0, 9);
  CHECK(a == Large{1, 2});
  const Large moved = std::move(a);
  CHECK(moved == Large{1, 2});
  a = copy;
  CHECK(a == Large{9, 2});
  const Large& alias = a;
  a = alias;
  CHECK(a == copy);
  ntt::wipe(a);
  CHECK(a == Large());
}

TEST_CASE("wipe zeroes a Poly, a Small and a Spectrum") {
  Poly a{1, 2, 3, 4};
  auto small = ntt::Small<Tiny, 4>::from(a.coefficients());
  ntt::Spectrum<Tiny> spectrum = ntt::forward(a);
  ntt::wipe(a);
  ntt::wipe(small);
  ntt::wipe(spectrum);
  CHECK(a == Poly());
  CHECK(Poly(small) == Poly());
  CHECK(support::widen(spectrum.values()) == Residues(4));
}
