// Trinomials and moduli of up to 64 bits, against public vectors.
#include "support/vectors.hpp"

#include "api/features/checks.hpp"

using namespace features;

namespace {

Residues residues_in(const support::Record& file, const std::string& name) {
  std::istringstream words(file.text(name));
  Residues out;
  for (std::uint64_t number = 0; words >> number;) out.push_back(number);
  return out;
}

/// `Right` holds the second operands.
template <class R, class Right = ntt::Poly<R>>
void check_file(const std::string& name) {
  for (const support::Record& file : support::read_vectors("rings/" + name + ".txt")) {
    REQUIRE(file.integer("cases") > 0);
    support::on_each_processor([&] {
      for (int i = 0; i < file.integer("cases"); ++i) {
        CAPTURE(name, i);
        const std::string index = std::to_string(i);
        const auto a = ntt::Poly<R>::from(residues_in(file, "a" + index));
        REQUIRE(held(a * Right::from(file.integers("b" + index))) == residues_in(file, "ab" + index));
        if constexpr (R::has_transform) {
          REQUIRE(R::root() == residues_in(file, "root").at(0));
          auto values = ntt::forward(a).values();
          ntt::bit_reverse(values);
          REQUIRE(support::widen(values) == residues_in(file, "ntt_a" + index));
        }
      }
    });
  }
}

template <std::uint64_t Q, std::size_t P>
void check_ntru_prime() {
  using R = ntt::Ring<Q, P, ntt::Trinomial<1, -1, -1>>;
  check_file<R, ntt::Small<R, 1>>("sntrup" + std::to_string(P));
}

}  // namespace

TEST_CASE("sntrup761's products equal PQClean's") { check_ntru_prime<4591, 761>(); }
TEST_CASE("sntrup857's products equal PQClean's") { check_ntru_prime<5167, 857>(); }
TEST_CASE("NTRU+'s products equal its authors'") {
  check_file<ntt::Ring<3457, 768, ntt::Trinomial<384, -1, 1>>>("ntruplus768");
}
TEST_CASE("BabyBear's transforms equal Plonky3's") {
  check_file<ntt::Ring<2013265921, 256, ntt::Cyclic, ntt::Root<1732600167>>>("babybear-n256");
}
TEST_CASE("Goldilocks' transforms equal Plonky3's") {
  check_file<ntt::Ring<18446744069414584321U, 256, ntt::Cyclic, ntt::Root<13797081185216407910U>>>(
      "goldilocks-n256");
}
TEST_CASE("Products modulo 2^64 equal tfhe-ntt's") { check_file<ntt::WrappingRing<512>>("native64-n512"); }
