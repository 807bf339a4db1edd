// A user's reducer on every back end.
#include "api/features/checks.hpp"
#include "api/features/methods_reducers.hpp"

using namespace features;

TEST_CASE("A user's reducer multiplies") {
  using R = RingWith<Solinas, 128>;
  CHECK(ntt::plan<R>.reducer == "solinas");
  check_product<R>();
  check_product<RingWith<OwnMontgomery<std::int16_t, 3329>, 256>>();
  check_product<RingWith<OwnMontgomery<std::int32_t, 7681>, 15, ntt::Cyclic, ntt::arch::Swar>>();
}
