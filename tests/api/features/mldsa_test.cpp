// A complete transform in 32-bit words.
#include "api/features/checks.hpp"

using namespace features;

using R = ntt::Ring<8380417, 256>;

TEST_CASE("ML-DSA's ring: coefficients") {
  check_coefficients<R, 1 << 19>();
  check_symmetries<R>();
}
TEST_CASE("ML-DSA's ring: spectra and sums") {
  check_spectra<R>();
  check_sum<R>();
}
TEST_CASE("ML-DSA's ring: views") { check_views<R, std::int32_t>(); }
TEST_CASE("ML-DSA's ring: two Smalls") { check_small_product<R, 1, 4>(); }
