// Montgomery's and Barrett's reductions on two coefficients in one integer.
#include "api/features/checks.hpp"

using namespace features;

namespace {

template <class R>
void check_packed() {
  using S = ntt::detail::EngineOf<R>;
  STATIC_REQUIRE(S::template product_plan<typename S::Baseline>.model.packed);
  STATIC_REQUIRE(S::template spectrum_plan<typename S::Baseline>.model.packed);
  check_product<R>();
}

template <std::uint64_t Q, std::size_t N, class... Options>
using Packed = ntt::Ring<Q, N, ntt::arch::Swar, Options...>;

}  // namespace

TEMPLATE_TEST_CASE("Packed reducers multiply", "", ntt::reduce::Montgomery, ntt::reduce::Barrett) {
  check_packed<Packed<12289, 256, TestType>>();
  check_packed<Packed<32257, 16, TestType>>();
  check_packed<Packed<17, 16, TestType, ntt::Eager>>();
  check_spectra<Packed<3329, 16, TestType>>();
  check_sum<Packed<3329, 16, TestType>>();
}

TEST_CASE("NewHope's packed Montgomery reduction has the thesis's R") {
  using S = ntt::detail::EngineOf<Packed<12289, 1024, ntt::reduce::Montgomery>>;
  STATIC_REQUIRE(S::product_plan<S::Baseline>.model.shift == 18);
}
