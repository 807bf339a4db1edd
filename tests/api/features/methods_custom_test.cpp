// A user's reducer on every back end.
#include "api/features/checks.hpp"
#include "api/features/methods_reducers.hpp"

using namespace features;

namespace {

/// Its results are far larger than it says.
struct FalseRange : OwnMontgomery<std::int16_t, 3329> {
  static constexpr std::optional<ntt::extend::Range> range(ntt::extend::Range /*t*/) {
    return ntt::extend::Range{-1, 1};
  }
};

}  // namespace

TEST_CASE("A user's reducer multiplies") {
  using R = RingWith<Solinas, 128>;
  CHECK(ntt::plan<R>.reducer == "solinas");
  check_product<R>();
  check_product<RingWith<FalseRange, 256>>();
  check_product<RingWith<OwnBarrett<std::uint32_t, 8380417>, 16, ntt::arch::Scalar>>();
  check_product<RingWith<OwnMontgomery<std::int32_t, 7681>, 15, ntt::Cyclic, ntt::arch::Swar>>();
}
