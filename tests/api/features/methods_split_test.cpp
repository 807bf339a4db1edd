// method::Split and Merge: each does what it names, and changes no product.
#include "api/features/checks.hpp"

using namespace features;
using ntt::method::Split;

namespace {

template <class R, class S = ntt::detail::EngineOf<R>>
constexpr const ntt::detail::Plan& plan_of = S::template product_plan<typename S::Baseline>;

template <class R>
std::vector<int> splits_of() {
  const auto& splits = plan_of<R>.toom.splits;
  return {splits.ways, splits.ways + splits.count};
}

template <class R>
std::vector<int> layers_of_passes(bool inverse) {
  const auto transform = plan_transform(plan_of<R>.model, inverse ? plan_of<R>.inverse : plan_of<R>.left);
  std::vector<int> layers(static_cast<std::size_t>(transform.count));
  for (std::size_t i = 0; i < layers.size(); ++i) layers[i] = transform.passes[i].shape.layers;
  return layers;
}

}  // namespace

TEST_CASE("Split runs the splits that it names, in their order") {
  using Theirs = ntt::Ring<2048, 743, ntt::Cyclic, Split<2, 4, 3>>;
  CHECK(splits_of<Theirs>() == std::vector{2, 4, 3});
  check_product<Theirs>();

  using Reversed = ntt::Ring<3329, 101, Split<3, 4, 2>, ntt::arch::Scalar>;
  CHECK(splits_of<Reversed>() == std::vector{3, 4, 2});
  check_product<Reversed>();
  check_small_product<Reversed, 0, 2>();

  check_product<ntt::Ring<(1ULL << 61) - 1, 13, Split<4, 3>, ntt::arch::Scalar>>();
  CHECK(ntt::plan<ntt::Ring<2048, 50, Split<>>>.method == "schoolbook");
  CHECK(ntt::plan<ntt::Ring<2048, 50, Split<2, 2>>>.method == "karatsuba");
}

TEST_CASE("Splits that cannot work are not supported") {
  STATIC_REQUIRE(!ntt::supported<2048, 743, Split<5>>);
  STATIC_REQUIRE(!ntt::supported<2048, 743, Split<2, 1>>);
  STATIC_REQUIRE(!ntt::supported<2048, 15, Split<4, 4>>);
  STATIC_REQUIRE(!ntt::supported<2048, 743, Split<4, 4>, ntt::Word<std::int16_t>>);
  STATIC_REQUIRE(!ntt::supported<4591, 761, ntt::Trinomial<1, -1, -1>, Split<2>>);
  STATIC_REQUIRE(!ntt::supported<2048, 743, Split<2>, ntt::method::Toom>);
}

TEST_CASE("Merge bounds the layers of each pass") {
  using One = ntt::Ring<12289, 64, ntt::Layers<6>, ntt::Merge<1>, ntt::arch::Swar>;
  CHECK(layers_of_passes<One>(false) == std::vector{1, 1, 1, 1, 1});
  check_product<One>();

  using Four = ntt::Ring<12289, 64, ntt::Layers<6>, ntt::Merge<4>, ntt::arch::Scalar>;
  CHECK(layers_of_passes<Four>(false) == std::vector{2, 4});
  CHECK(layers_of_passes<Four>(true) == std::vector{4, 2});
  check_product<Four>();

  check_product<ntt::Ring<3329, 256, ntt::Merge<2>>>();
  check_small_product<ntt::Ring<2048, 53, ntt::Cyclic, ntt::Merge<1>, ntt::arch::Scalar>, 0, 1>();

  STATIC_REQUIRE(!ntt::supported<3329, 256, ntt::Merge<0>>);
  STATIC_REQUIRE(!ntt::supported<998244353, 1 << 22, ntt::Merge<1>>);
}
