// Rings whose spectra are kept modulo helper primes, or not at all.
#include "api/features/checks.hpp"

using namespace features;

TEST_CASE("Saber's ring: sums") {
  using R = ntt::Ring<8192, 256>;
  check_sum<R, 4>();
  check_coefficients<R, 4>();
}
TEST_CASE("An odd degree") {
  using R = ntt::Ring<65536, 21, ntt::Cyclic>;
  check_sum<R>();
  check_coefficients<R, 40000>();
  check_symmetries<R>();
  check_views<R, std::int32_t>();
}
