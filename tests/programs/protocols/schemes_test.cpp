// The scheme types, where no protocol's known answers reach them.
#include <ntt/schemes/falcon.hpp>
#include <ntt/schemes/lac.hpp>
#include <ntt/schemes/mldsa.hpp>
#include <ntt/schemes/mlkem.hpp>
#include <ntt/schemes/newhope.hpp>
#include <ntt/schemes/ntru.hpp>
#include <ntt/schemes/ntruencrypt.hpp>
#include <ntt/schemes/saber.hpp>

#include "reference.hpp"
#include "support/catch.hpp"
#include "support/shape_of.hpp"
#include "support/vectors.hpp"

namespace {

using namespace ntt::schemes;
using support::Pattern, support::Residues, support::schoolbook;

template <class Poly>
Residues residues_of(const Poly& a) {
  return support::widen(a.coefficients());
}

template <class Ternary>
Residues digits_of(const Ternary& a, std::size_t n) {
  Residues digits(n);
  for (std::size_t i = 0; i < n; ++i) digits[i] = support::residue(a.centered(i), 3);
  return digits;
}

// Table 1 of FIPS 204.
static_assert(MlDsa44::k == 4 && MlDsa44::l == 4 && MlDsa44::beta == 78 && MlDsa44::gamma2 == 95232);
static_assert(MlDsa65::k == 6 && MlDsa65::l == 5 && MlDsa65::beta == 196 && MlDsa65::gamma2 == 261888);
static_assert(MlDsa87::k == 8 && MlDsa87::l == 7 && MlDsa87::beta == 120 && MlDsa87::gamma1 == 524288);

static_assert(std::is_same_v<Saber::Ring, ntt::Ring<8192, 256>>);
static_assert(std::is_same_v<Lac128::With<ntt::method::Toom>::Ring, ntt::Ring<251, 512, ntt::method::Toom>>);
static_assert(std::is_same_v<MlKem512::Poly, MlKem1024::Poly>);

}  // namespace

TEST_CASE("ML-DSA's products equal schoolbook's") {
  using S = MlDsa65;
  const auto ring = support::shape_of<S::Ring>;
  support::Random random(1);
  for (const auto patterns : support::pattern_pairs) {
    std::array<S::Poly, S::l> v;
    for (auto& entry : v) entry = S::Poly::from(support::operand(ring, patterns.b, random));
    S::MatrixNtt a;
    std::vector<Residues> expected(S::k, Residues(ring.n));
    for (std::size_t i = 0; i < S::k; ++i) {
      for (std::size_t j = 0; j < S::l; ++j) {
        const Residues entry = support::operand(ring, patterns.a, random);
        a[i][j] = ntt::forward(S::Poly::from(entry));
        support::schoolbook_add(ring, expected[i], entry, residues_of(v[j]));
      }
    }
    const auto w = S::inverse(S::matrix_vector_ntt(a, S::forward(v)));
    for (std::size_t i = 0; i < S::k; ++i) CHECK(residues_of(w[i]) == expected[i]);

    const auto scaled = S::inverse(S::scalar_vector_ntt(ntt::forward(w[0]), S::forward(v)));
    for (std::size_t j = 0; j < S::l; ++j)
      CHECK(residues_of(scaled[j]) == schoolbook(ring, expected[0], residues_of(v[j])));
  }
}

TEST_CASE("ML-DSA's transform is the published one") {
  for (const support::Record& record : support::read_vectors("rings/mldsa.txt")) {
    const auto spectra = MlDsa44::forward(std::array{MlDsa44::Poly::from(record.integers("a0"))});
    CHECK(support::widen(spectra[0].values()) == support::widen(record.integers("ntt_a0")));
  }
}

TEST_CASE("Falcon's public key and s1 satisfy their equations") {
  using S = Falcon512;
  const auto ring = support::shape_of<S::Ring>;
  support::Random random(2);
  const Residues f = support::small_operand(ring, Pattern::uniform, 20, random);
  const Residues g = support::small_operand(ring, Pattern::uniform, 20, random);
  const auto h = S::public_key(S::Poly::from(f), S::Poly::from(g));
  REQUIRE(h);
  CHECK(schoolbook(ring, residues_of(*h), f) == g);
  CHECK_FALSE(S::public_key(S::Poly{-49, 1}, S::Poly{1}));  // 49 is a root of x^512 + 1

  const Residues s2 = support::small_operand(ring, Pattern::uniform, 500, random);
  const Residues s1 = support::small_operand(ring, Pattern::uniform, 500, random);
  Residues c = s1;
  support::schoolbook_add(ring, c, s2, residues_of(*h));
  CHECK(residues_of(S::recover_s1(S::Poly::from(c), S::Poly::from(s2), *h)) == s1);
}

TEST_CASE("NewHope512's values are in natural order") {
  using S = NewHope512;
  const S::Poly x{0, 1};
  const S::Values values = S::natural_values(ntt::forward(x));
  for (std::size_t i = 0; i < values.size(); ++i)
    REQUIRE(values[i] == support::pow_mod(10968, 2 * i + 1, 12289));
  CHECK(ntt::inverse(S::from_natural_values(values)) == x);
}

TEST_CASE("NTRU works in Sq and S3") {
  using S = NtruHps2048509;
  const auto ring = support::shape_of<S::Ring>;
  const support::Shape ring3{3, ring.n, true};
  support::Random random(3);
  for (const auto patterns : support::pattern_pairs) {
    const Residues a = support::operand(ring, patterns.a, random),
                   b = support::operand(ring, patterns.b, random);
    CHECK(residues_of(S::sq_mul(S::Poly::from(a), S::Poly::from(b))) ==
          modulo_phi(schoolbook(ring, a, b), ring.q));

    const Residues inverse = residues_of(S::sq_inverse(S::Poly::from(a)));
    const bool unit = coprime(a, Residues(ring.n, 1), 2);
    CHECK((unit ? modulo_phi(schoolbook(ring, a, inverse), ring.q) == one(ring.n)
                : inverse == Residues(ring.n)));
    CHECK(inverse.back() == 0);

    const auto s = S::Ternary::from(support::small_operand(ring, patterns.a, 1, random));
    const auto t = S::Ternary::from(support::small_operand(ring, patterns.b, 1, random));
    const Residues s3 = digits_of(s, ring.n), reciprocal = digits_of(S::s3_inverse(s), ring.n);
    CHECK(digits_of(S::s3_mul(s, t), ring.n) == modulo_phi(schoolbook(ring3, s3, digits_of(t, ring.n)), 3));
    const bool unit3 = coprime(s3, Residues(ring.n, 1), 3);
    CHECK((unit3 ? modulo_phi(schoolbook(ring3, s3, reciprocal), 3) == one(ring.n)
                 : reciprocal == Residues(ring.n)));
  }
  // q/2 counts as -1024 = -1 mod 3, and 1023 as 0.
  CHECK(S::Poly(S::to_s3(S::Poly{1024, 1023, 1025, -2})) == S::Poly{-1, 0, 0, 1});
}

TEST_CASE("NTRUEncrypt's public key is g over 1 + 3 F") {
  using S = NtruEncrypt743;
  const auto ring = support::shape_of<S::Ring>;
  support::Random random(4);
  Residues big_f = support::small_operand(ring, Pattern::uniform, 1, random);
  const Residues g = support::small_operand(ring, Pattern::uniform, 1, random);
  int keys = 0;
  // Exactly one of these makes f(1) odd.
  for (const std::uint64_t first : {0U, 1U}) {
    big_f[0] = first;
    const auto h = S::public_key(S::Ternary::from(big_f), S::Ternary::from(g));
    if (!h) continue;
    ++keys;
    Residues f = one(ring.n);
    for (std::size_t i = 0; i < ring.n; ++i) f[i] = (f[i] + 3 * big_f[i]) % ring.q;
    CHECK(schoolbook(ring, residues_of(*h), f) == g);
  }
  CHECK(keys == 1);
}
