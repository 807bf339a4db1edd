// Doubles, and IFMA's words of 52 bits.
#include "api/features/checks.hpp"

using namespace features;

TEST_CASE("A 50-bit prime") {
  using R = ntt::Ring<1125899903827969, 256>;
  check_spectra<R>();
  check_sum<R>();
  check_views<R, std::int64_t>();
}
