// Sums, views and symmetries under each option that steers the plan.
#include "api/features/checks.hpp"
#include "api/features/methods_reducers.hpp"

using namespace features;
using ntt::arch::Scalar;

TEST_CASE("Good's permutation, with sums and views") {
  using R = ntt::Ring<3329, 24, ntt::method::Good, Scalar, ntt::Wiped>;
  check_sum<R>();
  check_views<R, std::int16_t>();
}

TEST_CASE("A named split, with sums of Smalls") {
  using R = ntt::Ring<2048, 22, ntt::Cyclic, ntt::method::Split<2, 3>, Scalar>;
  check_sum<R, 1>();
  check_views<R, std::int16_t>();
}

TEST_CASE("K-RED and short passes, with views and symmetries") {
  using R = ntt::Ring<12289, 16, ntt::reduce::KRed, ntt::Merge<1>, Scalar>;
  check_views<R, std::int16_t>();
  check_symmetries<R>();
}

TEST_CASE("A user's reducer, with views and in a trinomial ring") {
  check_views<RingWith<OwnMontgomery<std::int32_t, 12289>, 16, Scalar>, std::int64_t>();
  check_sum<RingWith<OwnMontgomery<std::int32_t, 3457>, 12, ntt::Trinomial<6, -1, 1>, Scalar>>();
}

TEST_CASE("Eager reductions and twisted butterflies, with sums") {
  using Twisted = ntt::Butterflies<ntt::GentlemanSande, ntt::CooleyTukey>;
  check_sum<ntt::Ring<7681, 16, ntt::Eager, Twisted, Scalar>>();
}

TEST_CASE("Packed words, with sums and Smalls") {
  using R = ntt::Ring<12289, 16, ntt::arch::Swar, ntt::reduce::Montgomery>;
  check_sum<R, 8>();
  check_coefficients<R, 8>();
}
