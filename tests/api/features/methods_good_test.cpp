// method::Good: on a ring's own length and padded, modulo q and modulo helper primes.
#include "api/features/checks.hpp"

using namespace features;
using ntt::arch::Scalar;
using ntt::method::Good;

namespace {

template <class R, class S = ntt::detail::EngineOf<R>>
constexpr const ntt::detail::Plan& plan_of = S::template product_plan<typename S::Baseline>;

template <class R, int Length, bool Lifted>
void check_good() {
  STATIC_REQUIRE(plan_of<R>.good);
  STATIC_REQUIRE(plan_of<R>.length() == Length);
  STATIC_REQUIRE(plan_of<R>.lifted == Lifted);
  check_product<R>();
}

}  // namespace

TEST_CASE("Good multiplies at the ring's own length") {
  check_good<ntt::Ring<3329, 384, Good>, 384, false>();
  check_good<ntt::Ring<257, 48, ntt::Cyclic, Good, ntt::arch::Swar>, 48, false>();
  check_good<ntt::Ring<18446744069414584321U, 12, Good, Scalar>, 12, false>();
  check_good<ntt::Ring<8192, 24, Good, Scalar, ntt::Word<std::uint16_t>>, 24, true>();
  check_good<ntt::Ring<17, 3, Good, Scalar>, 3, false>();
}

TEST_CASE("Good pads any other length") {
  using Ntru = ntt::Ring<2048, 677, ntt::Cyclic, Good>;
  STATIC_REQUIRE(plan_of<Ntru>.length() == 1536);
  check_small_product<Ntru, 0, 1>();
  check_good<ntt::Ring<12289, 16, Good, ntt::reduce::KRed, Scalar>, 48, false>();
  check_good<ntt::Ring<4591, 23, ntt::Trinomial<1, -1, -1>, Good, Scalar>, 48, true>();
}

TEST_CASE("Good takes a matrix by a vector") {
  check_matrix<ntt::Ring<3329, 24, Good, Scalar>, 0>();
  check_matrix<ntt::Ring<8192, 12, Good, Scalar, ntt::Word<std::int16_t>>, 4>();
}

TEST_CASE("The planner picks Good where q has no cube root of unity") {
  STATIC_REQUIRE(plan_of<ntt::Ring<3329, 768>>.good);
  STATIC_REQUIRE(!plan_of<ntt::Ring<2048, 677, ntt::Cyclic, ntt::method::Ntt>>.good);
}

TEST_CASE("A Good that cannot work is not supported") {
  STATIC_REQUIRE(!ntt::supported<3329, 256, Good, ntt::ReduceAt<0, 0b101010>>);
  STATIC_REQUIRE(!ntt::supported<2048, 677, Good, ntt::Layers<10>>);
  STATIC_REQUIRE(!ntt::supported<4591, 768, Good, ntt::reduce::KRed>);
  STATIC_REQUIRE(!ntt::supported<3329, 384, Good, ntt::method::Ntt>);
}
