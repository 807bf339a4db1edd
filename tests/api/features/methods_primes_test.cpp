// Primes<...>: the helper primes of Chung et al., and products at the edge of what they determine.
#include "api/features/checks.hpp"

using namespace features;
using ntt::Cyclic, ntt::Layers, ntt::Primes;
using ntt::arch::Scalar;

namespace {

template <class R, class RingEngine = ntt::detail::EngineOf<R>>
constexpr const ntt::detail::Plan& plan_of =
    RingEngine::template product_plan<typename RingEngine::Baseline, ntt::detail::ProductSpec{.right = {1}}>;

template <class R, std::uint64_t... P>
constexpr bool goes_through =
    plan_of<R>.lifted &&
    std::ranges::equal(std::span(plan_of<R>.primes.prime, sizeof...(P)), std::array{P...}) &&
    plan_of<R>.primes.count == sizeof...(P);

}  // namespace

TEST_CASE("Saber's matrix, spectra and sums go through two named primes") {
  using R = ntt::Ring<8192, 256, Primes<10753, 7681>>;
  STATIC_REQUIRE(goes_through<R, 7681, 10753>);
  check_matrix<R, 4>();
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const auto s = model.small(round, 4, random);
    const auto left = ntt::forward(ntt::Poly<R>::from(a));
    const auto right = ntt::forward(ntt::Small<R, 4>::from(s));
    const Residues term = model.multiply(a, model.reduce(s));
    REQUIRE(held(ntt::inverse(left * right)) == term);
    ntt::Sum<R, 4> sum;
    for (int terms = 1; terms <= 12; ++terms) {  // the primes determine four at a time
      sum.add(left, right);
      REQUIRE(held(sum.poly()) == model.scale(term, terms));
    }
  });
}

TEST_CASE("Named primes serve a centred operand up to their last number") {
  // 509 times 1024 is 768 short of half this prime.
  using R = ntt::Ring<2048, 509, Cyclic, Primes<1043969>, Layers<8>, Scalar>;
  STATIC_REQUIRE(goes_through<R, 1043969>);
  check_small_product<R, 1024, 1>();
  // 5 and 7 determine the numbers from -15 up.
  check_small_product<ntt::Ring<64, 3, Cyclic, Primes<5, 7>, Scalar>, 5, 1>();
}

TEST_CASE("Named primes take Good's permutation, and layers of radix 3") {
  using ByGood = ntt::Ring<2048, 677, Cyclic, Primes<7681, 10753>, ntt::method::Good>;
  STATIC_REQUIRE(goes_through<ByGood, 7681, 10753> && plan_of<ByGood>.good);
  check_small_product<ByGood, 0, 1>();
  using MixedRadix = ntt::Ring<4096, 821, Cyclic, Primes<3365569>, Layers<8>, Scalar>;
  STATIC_REQUIRE(plan_of<MixedRadix>.length() == 1728);
  check_small_product<MixedRadix, 2048, 1>();
}

TEST_CASE("A ring with a transform multiplies through named primes, and keeps its standard spectra") {
  using R = ntt::Ring<17, 8, Primes<257, 7681, 12289>, Scalar>;
  STATIC_REQUIRE(goes_through<R, 257, 7681, 12289>);
  check_product<R>();
  const auto values = []<class Ring>(Ring /*ring*/) {
    return ntt::forward(ntt::Poly<Ring>{1, 2, 3}).values();
  };
  CHECK(values(R{}) == values(ntt::Ring<17, 8, Scalar>{}));
}

TEST_CASE("Primes that cannot work are not supported") {
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<>>);
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<7681, 7681>>);
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<7683>>);
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<2>>);
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<7681, 1043969>, Layers<10>>);
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<25166081>, ntt::Word<std::int16_t>>);
  STATIC_REQUIRE(!ntt::supported<8192, 256, Primes<7681, 10753>, ntt::method::Toom>);
}
