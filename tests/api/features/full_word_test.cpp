// Moduli that leave a 64-bit word no room.
#include "api/features/checks.hpp"

using namespace features;

TEST_CASE("Goldilocks") {
  using R = ntt::Ring<18446744069414584321U, 64, ntt::Cyclic>;
  check_coefficients<R, 5>();
  check_spectra<R>();
  check_sum<R>();
  check_views<R, std::int64_t>();
}
TEST_CASE("Modulo 2^64") {
  using R = ntt::WrappingRing<32>;
  STATIC_REQUIRE(R::modulus == 0);
  STATIC_REQUIRE(!ntt::supported<0, 32>);
  REQUIRE(ntt::Poly<R>{std::uint64_t{1} << 63}.centered(0) == INT64_MIN);
  check_coefficients<R, std::uint64_t{1} << 61>();
  check_small_product<R, 0, 100>();
  check_views<R, std::int64_t>();
}
TEST_CASE("A composite between 2^62 and 2^63") {
  using R = ntt::Ring<(std::uint64_t{1} << 62) + 2, 24>;
  check_coefficients<R, 5>();
  check_product<R>();
}
TEST_CASE("A prime just above 2^63, with a transform") {
  check_product<ntt::Ring<9223372036854776257U, 32>>();
}
