// Every kind of call, on rings that another file has compiled.
#include "api/features/checks.hpp"
#include "rings.hpp"

namespace {

using namespace features;

const bool works_before_main = (ntt::Poly<MlKemRing>{0, 2} * ntt::Poly<MlKemRing>{0, 3})[2] == 6;

TEST_CASE("A ring that is compiled elsewhere works before main") { CHECK(works_before_main); }

TEMPLATE_TEST_CASE("A ring that is compiled elsewhere", "", MlKemRing, MlDsaRing, FalconRing) {
  check_product<TestType>();
  check_small_product<TestType, 0, 2>();
  check_small_product<TestType, 2, 2>();
  check_matrix<TestType, 2>();
  check_long_dot<TestType, 11>();
  check_coefficients<TestType, 2>();
  check_symmetries<TestType>();
  check_spectra<TestType>();
  check_sum<TestType>();
  check_views<TestType, std::make_signed_t<typename TestType::Coefficient>>();
  check_views<TestType, std::int64_t>();
}

}  // namespace
