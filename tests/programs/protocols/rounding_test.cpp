// The rounding steps of FIPS 203 and FIPS 204 on every residue, against their definitions in plain integers.
#include <algorithm>
#include <cstdlib>
#include <ntt/schemes/mldsa.hpp>
#include <ntt/schemes/mlkem.hpp>
#include <utility>

#include "support/catch.hpp"

namespace {

using Kem = ntt::schemes::MlKem768;
using ntt::schemes::MlDsa44, ntt::schemes::MlDsa65, ntt::schemes::MlDsa87;

constexpr int kem_q = 3329, dsa_q = 8380417;

/// The standards' mod±, for x >= 0: in (-m/2, m/2].
int centered_mod(int x, int m) { return x % m > m / 2 ? x % m - m : x % m; }

/// The integer nearest to a / b; a tie goes up.
int nearest(int a, int b) { return (2 * a + b) / (2 * b); }

struct Split {
  int high, low;
  bool operator==(const Split&) const = default;
};

Split power2round(int r) {
  const int low = centered_mod(r, 8192);
  return {(r - low) / 8192, low};
}

template <int Gamma2>
Split decompose(int r) {
  const int low = centered_mod(r, 2 * Gamma2);
  return r - low == dsa_q - 1 ? Split{0, low - 1} : Split{(r - low) / (2 * Gamma2), low};
}

template <int Gamma2>
int make_hint(int z, int r) {
  return decompose<Gamma2>(r).high != decompose<Gamma2>((r + z) % dsa_q).high ? 1 : 0;
}

template <int Gamma2>
int use_hint(int hint, int r) {
  constexpr int m = (dsa_q - 1) / (2 * Gamma2);
  const auto [high, low] = decompose<Gamma2>(r);
  if (hint == 0) return high;
  return (low > 0 ? high + 1 : high - 1 + m) % m;
}

int at(const auto& poly, std::size_t i) { return static_cast<int>(poly[i]); }

Split at(const auto& parts, std::size_t i)
  requires requires { parts.high; }
{
  return {at(parts.high, i), static_cast<int>(parts.low.centered(i))};
}

/// Requires that `step`, on polynomials, does to every residue what `definition` does.
template <class Scheme>
void require_everywhere(const auto& step, const auto& definition) {
  for (std::size_t first = 0; first < Scheme::Ring::modulus; first += 256) {
    const auto r = Scheme::Poly::generate([&](std::size_t i) { return first + i; });
    const auto result = step(r);
    for (std::size_t i = 0; i < 256; ++i) {
      if (at(result, i) != definition(at(r, i))) FAIL("wrong at the residue " << r[i]);
    }
  }
  SUCCEED();
}

template <unsigned D>
void check_compression() {
  CAPTURE(D);
  constexpr int range = 1 << D;
  require_everywhere<Kem>(Kem::compress<D>, [](int x) { return nearest(x * range, kem_q) % range; });
  require_everywhere<Kem>(Kem::decompress<D>, [](int y) { return nearest(y % range * kem_q, range); });
}

MlDsa65::Poly filled(int value) {
  return MlDsa65::Poly::generate([&](std::size_t) { return value; });
}

}  // namespace

TEST_CASE("compress and decompress follow FIPS 203 at every width") {
  []<unsigned... I>(std::integer_sequence<unsigned, I...>) {
    (check_compression<I + 1>(), ...);
  }(std::make_integer_sequence<unsigned, 11>{});
}

TEST_CASE("power2round follows FIPS 204") { require_everywhere<MlDsa65>(MlDsa65::power2round, power2round); }

TEMPLATE_TEST_CASE("decompose and the hints follow FIPS 204", "", MlDsa44, MlDsa65) {
  static_assert(MlDsa44::gamma2 == 95232 && MlDsa65::gamma2 == 261888 && MlDsa87::gamma2 == MlDsa65::gamma2);
  constexpr int gamma2 = TestType::gamma2;
  require_everywhere<TestType>(TestType::decompose, decompose<gamma2>);

  // Only the low bit of a hint counts.
  for (const int h : {0, 1, dsa_q - 1, dsa_q - 2}) {
    CAPTURE(h);
    require_everywhere<TestType>([hint = filled(h)](const auto& r) { return TestType::use_hint(hint, r); },
                                 [h](int r) { return use_hint<gamma2>(h % 2, r); });
  }
  for (const int z : {0, 1, gamma2, dsa_q - gamma2, dsa_q / 2}) {
    CAPTURE(z);
    require_everywhere<TestType>([shift = filled(z)](const auto& r) { return TestType::make_hint(shift, r); },
                                 [z](int r) { return make_hint<gamma2>(z, r); });
  }
}

TEST_CASE("norm finds every residue, at every place") {
  for (int x = 0; x < kem_q; ++x) {
    Kem::Poly a = Kem::Poly::generate([](std::size_t i) { return static_cast<int>(i % 7) - 3; });
    a.set(static_cast<std::size_t>(x % 256), x);
    REQUIRE(ntt::norm(a) == static_cast<std::uint64_t>(std::max(3, std::abs(centered_mod(x, kem_q)))));
  }
}

TEST_CASE("norm takes Smalls, even moduli and the widest ones") {
  CHECK(ntt::norm(Kem::Poly{}) == 0);
  CHECK(ntt::norm(ntt::Small<Kem::Ring, 4>::from(std::array{1, -4, 3})) == 4);
  CHECK(ntt::norm(MlDsa65::Poly{7, dsa_q / 2 + 1}) == dsa_q / 2);
  CHECK(ntt::norm(ntt::Poly<ntt::Ring<65536, 3>>{-32767, 1, 32768}) == 32768);
  CHECK(ntt::norm(ntt::Small<ntt::Ring<65536, 3>, 32768>::from(std::array{-32767, 1, 32768})) == 32768);
  constexpr std::uint64_t wide = (std::uint64_t{1} << 62) - 1;
  CHECK(ntt::norm(ntt::Poly<ntt::Ring<wide, 2>>{1, wide / 2 + 1}) == wide / 2);
}
