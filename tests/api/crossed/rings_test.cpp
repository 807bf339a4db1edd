// Sums, matrices and symmetries in each less usual kind of ring.
#include "api/features/checks.hpp"

using namespace features;
using ntt::arch::Scalar;

TEST_CASE("A trinomial that splits, wiped, with sums and matrices") {
  using R = ntt::Ring<3457, 96, ntt::Trinomial<48, -1, 1>, ntt::Wiped>;
  check_sum<R>();
  check_matrix<R, 1>();
}

TEST_CASE("Modulo 2^64, wiped, with sums and symmetries") {
  using R = ntt::WrappingRing<16, ntt::Wiped, Scalar>;
  check_sum<R, 64>();
  check_symmetries<R>();
}

TEST_CASE("A trinomial modulo 2^64") {
  using R = ntt::WrappingRing<11, ntt::Trinomial<3, -1, 5>, Scalar>;
  check_sum<R>();
}

TEST_CASE("A composite with a named root, with sums, views and symmetries") {
  using R = ntt::Ring<17 * 97, 8, ntt::Root<309>, Scalar>;  // 3 modulo 17, and 18 modulo 97
  STATIC_REQUIRE(R::has_transform);
  check_sum<R>();
  check_views<R, std::int16_t>();
  check_symmetries<R>();
}

TEST_CASE("Goldilocks, with symmetries and a matrix of Smalls") {
  using R = ntt::Ring<18446744069414584321U, 16, Scalar>;
  check_symmetries<R>();
  check_matrix<R, 3>();
}
