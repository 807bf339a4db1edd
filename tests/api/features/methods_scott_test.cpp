// Scott's forms: the unsigned lazy transform, and his reduction modulo the Fermat prime.
#include "api/features/checks.hpp"

using namespace features;
using ntt::reduce::Fermat, ntt::reduce::Montgomery;

namespace {

template <std::uint64_t Q, std::size_t N, class Reducer>
using Scott = ntt::Ring<Q, N, Reducer, ntt::Word<std::uint32_t>, ntt::Layers<unsigned{std::countr_zero(N)}>,
                        ntt::arch::Scalar>;

}  // namespace

TEST_CASE("Scott's unsigned transform needs no reduction for NewHope, and a few for larger primes") {
  using NewHope = Scott<12289, 1024, Montgomery>;
  STATIC_REQUIRE(ntt::plan<NewHope>.forward.reductions + ntt::plan<NewHope>.inverse.reductions == 0);
  STATIC_REQUIRE(ntt::plan<NewHope>.forward.peak < (2 * 10 + 2) * 12289);
  check_product<NewHope>();
  using Larger = Scott<16760833, 1024, Montgomery>;
  STATIC_REQUIRE(ntt::plan<Larger>.inverse.reductions > 0);
  check_product<Larger>();
}

TEST_CASE("Scott's Fermat reduction multiplies") {
  check_product<Scott<65537, 256, Fermat>>();
  check_product<ntt::Ring<65537, 64, Fermat>>();
}
