// An incomplete transform in 16-bit words.
#include "api/features/checks.hpp"

using namespace features;

using R = ntt::Ring<3329, 256>;

TEST_CASE("ML-KEM's ring: coefficients") {
  check_coefficients<R, 3>();
  check_symmetries<R>();
}
TEST_CASE("ML-KEM's ring: spectra and sums") {
  check_spectra<R>();
  check_sum<R>();
}
TEST_CASE("ML-KEM's ring: views") { check_views<R, std::int16_t>(); }
TEST_CASE("ML-KEM's ring: values pass between back ends") { check_handover<R>(); }
