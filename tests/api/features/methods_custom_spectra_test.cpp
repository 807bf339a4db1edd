// A user's reducer under Spectrum, Sum and Wiped.
#include "api/features/checks.hpp"
#include "api/features/methods_reducers.hpp"

using namespace features;

TEST_CASE("A user's reducer serves spectra and sums") {
  using R = RingWith<OwnMontgomery<std::int32_t, 12289>, 128, ntt::Wiped>;
  check_spectra<R>();
  check_sum<R>();
}
