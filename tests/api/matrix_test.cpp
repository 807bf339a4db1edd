// Small operands, vectors and matrices.
#include <array>
#include <type_traits>
#include <vector>

#include "common.hpp"

using namespace api;
using ntt::forward, ntt::inverse, ntt::Poly, ntt::Small, ntt::Spectrum;

namespace {

// Each kind of operand is another kernel to compile, so the tests of kinds keep to one back end.
using ScalarMlKem = ntt::Ring<3329, 256, ntt::arch::Scalar>;
using ScalarSaber = ntt::Ring<8192, 256, ntt::arch::Scalar>;

template <std::size_t Size>
auto array_of(auto element) {
  std::array<decltype(element(0U)), Size> out;
  for (std::size_t i = 0; i < Size; ++i) out[i] = element(i);
  return out;
}

template <class T, std::size_t Size>
auto spectra(const std::array<T, Size>& polys) {
  return array_of<Size>([&](std::size_t i) { return forward(polys[i]); });
}

template <class R>
Small<R, 4> secret(std::uint64_t seed, Pattern pattern) {
  support::Random random(seed);
  return Small<R, 4>::from(support::small_operand(shape_of<R>, pattern, 4, random));
}

template <class R, class T, std::size_t Size>
Poly<R> schoolbook_dot(const std::array<Poly<R>, Size>& u, const std::array<T, Size>& v) {
  Poly<R> sum;
  for (std::size_t i = 0; i < Size; ++i) sum += schoolbook<R>(u[i], v[i]);
  return sum;
}

}  // namespace

TEST_CASE("Small centres its input, then refuses what is out of bounds") {
  using Secret = Small<Saber, 4>;
  CHECK(Poly<Saber>(Secret::from(std::vector{4, -4, 8188, 8192 + 3})) == Poly<Saber>{4, -4, -4, 3});
  for (const int outlier : {5, -5, 4096, 1999}) {
    for (const std::size_t place : {0U, 255U}) {
      std::vector<int> numbers(256);
      numbers[place] = outlier;
      const std::string text = error_of([&] { (void)Secret::from(numbers); });
      CAPTURE(text);
      CHECK((mentions(text, "4") && !mentions(text, "1999")));
    }
  }
  CHECK_THROWS_AS(Secret::from(std::vector<int>(257)), ntt::Error);
}

TEST_CASE("clamp forces a Small into its bounds") {
  const auto clamped = Small<Saber, 4>::clamp(std::vector{5, -5, 4, -4, 0, 1000, -1000, 8191});
  CHECK(Poly<Saber>(clamped) == Poly<Saber>{4, -4, 4, -4, 0, 4, -4, -1});
}

TEMPLATE_TEST_CASE("a Small works as a Poly, and keeps its bound through the transform", "", ScalarMlKem,
                   ScalarSaber) {
  using R = TestType;
  for (const auto& pair : support::pattern_pairs) {
    const Poly<R> a = sample<R>(1, pair.a);
    const Small<R, 4> s = secret<R>(2, pair.b);
    const Poly<R> as = schoolbook<R>(a, s);
    CHECK(a * s + s == as + Poly<R>(s));
    CHECK(s * a == as);
    const Spectrum<R, 4> transformed = forward(s);
    CHECK(inverse(forward(a) * transformed) == as);
    CHECK(inverse(transformed) == Poly<R>(s));
    CHECK(inverse(forward(a) * (transformed + transformed)) == as * 2);
  }
}

TEMPLATE_TEST_CASE("dot and matvec take polynomials, small ones and spectra", "", ScalarMlKem, ScalarSaber) {
  using R = TestType;
  for (const auto& pair : support::pattern_pairs) {
    const auto m = array_of<2>([&](std::size_t i) {
      return array_of<3>([&](std::size_t j) { return sample<R>(3 * i + j, pair.a); });
    });
    const auto v = array_of<3>([&](std::size_t i) { return sample<R>(10 + i, pair.b); });
    const auto s = array_of<3>([&](std::size_t i) { return secret<R>(20 + i, pair.b); });
    const auto m_spectra = array_of<2>([&](std::size_t i) { return spectra(m[i]); });
    const std::array<Poly<R>, 2> ms{schoolbook_dot(m[0], s), schoolbook_dot(m[1], s)};

    CHECK(ntt::dot(m[0], v) == schoolbook_dot(m[0], v));
    CHECK(ntt::dot(m[0], s) == ms[0]);
    CHECK(ntt::dot(m[0], spectra(s)) == ms[0]);
    const Spectrum<R> dot_of_spectra = ntt::dot(m_spectra[0], spectra(s));
    CHECK(inverse(dot_of_spectra) == ms[0]);

    CHECK(ntt::matvec(m, s) == ms);
    CHECK(ntt::matvec(m_spectra, s) == ms);
    const auto both = ntt::matvec(m_spectra, spectra(s));
    CHECK(std::array<Poly<R>, 2>{inverse(both[0]), inverse(both[1])} == ms);

    const std::array two{s[0], s[1]};
    const std::array<Poly<R>, 3> transposed = ntt::matvec_transposed(m, two);
    for (std::size_t j = 0; j < 3; ++j)
      CHECK(transposed[j] == schoolbook_dot(std::array{m[0][j], m[1][j]}, two));
  }
}

TEMPLATE_TEST_CASE("a long sum of the largest products stays right", "", MlKem, Saber) {
  using R = TestType;
  const auto u = array_of<40>([](std::size_t) { return sample<R>(0, Pattern::highest); });
  const auto s = array_of<40>([](std::size_t) { return secret<R>(0, Pattern::first_high); });
  CHECK(ntt::dot(u, s) == schoolbook<R>(u[0], s[0]) * 40);
}
