// Rings modulo x^n + A x^K + B.
#include "api/features/checks.hpp"

using namespace features;

TEST_CASE("NTRU Prime's ring") {
  using R = ntt::Ring<4591, 761, ntt::Trinomial<1, -1, -1>>;
  check_small_product<R, 0, 1>();
}
TEST_CASE("A trinomial that splits") {
  using R = ntt::Ring<3457, 768, ntt::Trinomial<384, -1, 1>>;
  check_product<R>();
}
TEST_CASE("A high middle term, with large constants") {
  using R = ntt::Ring<1000003, 37, ntt::Trinomial<35, INT64_MIN, INT64_MAX>>;
  check_spectra<R>();
  check_sum<R, 2>();
  check_views<R, std::int32_t>();
}
