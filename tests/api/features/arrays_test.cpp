// Vectors and matrices as arrays, and sums whose length is known only at run time.
#include <list>
#include <ranges>

#include "api/features/checks.hpp"

namespace {

using namespace features;

template <class R>
void check_arrays() {
  using Poly = ntt::Poly<R>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues s = model.reduce(model.small(round, 2, random));
    const Residues product = model.multiply(a, s);
    const auto m =
        ntt::tabulate<3, 2>([&](std::size_t i, std::size_t j) { return Poly::from(a) * (2 * i + j); });
    const auto v = ntt::tabulate<2>([&](std::size_t) { return ntt::Small<R, 2>::from(s); });
    REQUIRE(held((m * v)[2]) == model.scale(product, 9));
    REQUIRE(held(ntt::inverse(ntt::forward(m) * ntt::forward(v))[1]) == model.scale(product, 5));
    REQUIRE(held((v[0] * m[1])[1]) == model.scale(product, 3));
    REQUIRE(held((ntt::forward(v[0]) * ntt::forward(m[1]))[0]) == model.scale(product, 2));

    auto u = m[1] + v - -m[2];
    u += m[0];
    u -= v;
    REQUIRE(held(u[1]) == model.scale(a, 9));

    const std::vector<Poly> left(m[2].begin(), m[2].end());
    REQUIRE(held(ntt::dot(left, v)) == model.scale(product, 9));
    const auto spectra = ntt::forward(m[2]);
    REQUIRE(held(ntt::dot(std::span(spectra), ntt::forward(v))) == model.scale(product, 9));
    REQUIRE(held(ntt::dot(std::vector<Poly>(), std::vector<Poly>())) == Residues(R::degree));
    REQUIRE_THROWS_AS(ntt::dot(left, std::vector<Poly>(1)), ntt::Error);
  });
}

TEST_CASE("Arrays in a ring with a transform") { check_arrays<ntt::Ring<3329, 256>>(); }
TEST_CASE("Arrays in a ring with none") { check_arrays<ntt::Ring<8192, 32>>(); }

TEST_CASE("tabulate calls in order, and builds each entry in place") {
  struct Pinned {
    explicit Pinned(std::size_t given) : number(given) {}
    Pinned(Pinned&&) = delete;
    std::size_t number;
  };
  std::size_t calls = 0;
  const auto table =
      ntt::tabulate<2, 3>([&](std::size_t i, std::size_t j) { return Pinned(100 * calls++ + 10 * i + j); });
  CHECK(table[0][2].number == 202);
  CHECK(table[1][1].number == 411);
}

TEST_CASE("Norms of vectors, and sums of squares that stop at the top") {
  using Poly = ntt::Poly<ntt::Ring<3329, 4>>;
  const std::array v{Poly{3, -4}, Poly{0, 0, -12}};
  CHECK(ntt::norm(v) == 12);
  CHECK(ntt::squared_norm(v) == 169);
  CHECK(ntt::squared_norm(Poly{1664, 1665}) == 2 * 1664 * 1664);

  using Wide = ntt::Poly<ntt::WrappingRing<4>>;
  constexpr std::int64_t root = 0xffffffff;
  CHECK(ntt::squared_norm(Wide{-root, 1}) == std::uint64_t{root} * root + 1);
  CHECK(ntt::squared_norm(Wide{root, -root}) == UINT64_MAX);
  CHECK(ntt::squared_norm(Wide{root + 1}) == UINT64_MAX);
  CHECK(ntt::squared_norm(Wide{INT64_MIN}) == UINT64_MAX);
}

TEST_CASE("dot_values sums any number of products, and inverse takes a factor") {
  using R = ntt::Ring<3329, 256>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues square = model.multiply(a, a);
    const auto values = ntt::forward(ntt::Poly<R>::from(a)).values();
    for (const std::size_t count : {0U, 1U, 3U, 4U, 9U}) {
      std::vector own(count, values);
      const std::list wide(count, std::vector<int>(values.begin(), values.end()));
      const auto promised = own | std::views::transform([](auto& numbers) { return ntt::reduced(numbers); });
      std::vector<std::int64_t> out(R::degree, -1);
      ntt::dot_values<R>(out, promised, wide);
      ntt::inverse<R>(out, -7);
      REQUIRE(support::widen(out) == model.scale(square, -7 * static_cast<int>(count)));
      if (count == 0) continue;
      ntt::dot_values<R>(own.back(), promised, promised);
      ntt::inverse<R>(own.back());
      REQUIRE(support::widen(own.back()) == model.scale(square, static_cast<int>(count)));
    }
    std::vector<int> out(R::degree);
    REQUIRE_THROWS_AS(ntt::dot_values<R>(out, std::vector(2, values), std::vector(1, values)), ntt::Error);
  });
}

}  // namespace
