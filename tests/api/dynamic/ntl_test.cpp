// The widest moduli and the hardest trinomials, against NTL.
#include <NTL/ZZ_pX.h>

#include <ntt/dynamic.hpp>

#include "api/features/checks.hpp"

using namespace features;

namespace {

Residues product_by_ntl(const Model& ring, const Residues& a, const Residues& b) {
  const NTL::ZZ_pPush modulus(NTL::conv<NTL::ZZ>(ring.q - 1) + 1);
  const auto polynomial = [](const Residues& residues) {
    NTL::ZZ_pX x;
    long power = 0;
    for (const std::uint64_t residue : residues)
      NTL::SetCoeff(x, power++, NTL::conv<NTL::ZZ_p>(NTL::conv<NTL::ZZ>(residue)));
    return x;
  };
  const auto term = [](std::int64_t factor, std::size_t power) {
    return NTL::ZZ_pX(NTL::INIT_MONO, static_cast<long>(power), NTL::conv<NTL::ZZ_p>(factor));
  };
  const NTL::ZZ_pX quotient = term(1, ring.n) + term(ring.middle, ring.power) + term(ring.constant, 0);
  const NTL::ZZ_pX product = polynomial(a) * polynomial(b) % quotient;
  Residues out(ring.n);
  for (std::size_t i = 0; i < ring.n; ++i)
    out[i] = NTL::conv<unsigned long>(NTL::rep(NTL::coeff(product, static_cast<long>(i))));
  return out;
}

template <class R>
void check_static() {
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues b = model.operand(round, random);
    REQUIRE(held(ntt::Poly<R>::from(a) * ntt::Poly<R>::from(b)) == product_by_ntl(model, a, b));
  });
}

constexpr std::uint64_t two_to_62 = std::uint64_t{1} << 62;
constexpr std::uint64_t two_to_63 = std::uint64_t{1} << 63;

}  // namespace

TEST_CASE("Run-time moduli about 2^62, 2^63 and 2^64 agree with NTL") {
  for (const std::uint64_t edge : {two_to_62, two_to_63, UINT64_MAX - 1}) {
    for (const std::uint64_t q : {edge - 57, edge - 1, edge, edge + 1}) {
      const Model model{q, 512};
      const ntt::DynamicRing ring(q, model.n);
      Random random(q);
      for (int round = 0; round < Model::rounds; ++round) {
        CAPTURE(q, round);
        const Residues a = model.operand(round, random);
        const Residues b = model.operand(round, random);
        Residues product(model.n);
        ring.multiply(product, a, b);
        REQUIRE(product == product_by_ntl(model, a, b));
      }
    }
  }
}

TEST_CASE("Static moduli about 2^62, 2^63 and 2^64 agree with NTL") {
  check_static<ntt::Ring<two_to_62 + 1, 128>>();
  check_static<ntt::Ring<two_to_63 - 1, 128>>();
  check_static<ntt::Ring<two_to_63 + 1, 100, ntt::Cyclic>>();
  check_static<ntt::Ring<UINT64_MAX, 128>>();
}

TEST_CASE("Trinomials with a high middle term, or large constants, agree with NTL") {
  check_static<ntt::Ring<4591, 200, ntt::Trinomial<199, 2295, -2295>>>();
  check_static<ntt::Ring<UINT64_MAX - 58, 67, ntt::Trinomial<60, INT64_MAX, INT64_MIN>>>();
}
