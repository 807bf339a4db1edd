// Doubles, and IFMA's words of 52 bits.
#include "api/features/checks.hpp"
#include "support/residues.hpp"

using namespace features;

TEST_CASE("A 50-bit prime") {
  using R = ntt::Ring<1125899903827969, 256>;
  check_spectra<R>();
  check_sum<R>();
  check_views<R, std::int64_t>();
}

TEST_CASE("Long sums of small products stay within what IFMA's low halves can carry", "[long]") {
  check_sum<ntt::Ring<1099511627297, 128>>();
  check_long_dot<ntt::Ring<ntt::find_prime(36, 128), 128>, 1200>();

  using Schoolbook = ntt::Ring<68719468801, 8192, ntt::Layers<0>>;
  support::on_each_processor([] {
    Random random(1);
    const support::Shape shape{Schoolbook::modulus, Schoolbook::degree};
    const Residues a = support::operand(shape, support::Pattern::uniform, random);
    const auto x = ntt::Poly<Schoolbook>::from(a);
    REQUIRE((x * x)[100] == support::product_coefficient(shape, a, a, 100));
  });
}

TEST_CASE("A reducer that IFMA cannot run takes another back end") {
  check_product<ntt::Ring<ntt::find_prime(40, 256), 256, ntt::reduce::Barrett>>();
  check_product<ntt::Ring<2013265921, 128, ntt::reduce::KRed>>();
}

TEST_CASE("50-bit values pass between back ends") { check_handover<ntt::Ring<1125899903827969, 256>>(); }

TEST_CASE("Moduli that IFMA's words do not hold go through primes that they do") {
  using Wrapping = ntt::WrappingRing<256>;
  using Padded = ntt::Ring<(std::uint64_t{1} << 61) - 1, 250, ntt::Cyclic>;
  using ntt::detail::EngineOf, ntt::detail::IfmaArch;
  STATIC_REQUIRE(EngineOf<Wrapping>::product_plan<IfmaArch>.primes.count == 3);
  STATIC_REQUIRE(EngineOf<Padded>::product_plan<IfmaArch>.primes.count == 3);
  check_product<Wrapping>();
  check_small_product<Wrapping, 0, (std::uint64_t{1} << 48) - 1>();
  check_product<Padded>();
}
