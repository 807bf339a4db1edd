// Reciprocals in cyclic rings: the verdict against Euclid's algorithm, the value against schoolbook.
#include <ntt/kernel/divsteps.hpp>
#include <ntt/ntt.hpp>

#include "reference.hpp"
#include "support/catch.hpp"

namespace {

using ntt::detail::InverseModulo;
using support::Residues;

Residues divisor(InverseModulo which, std::size_t n, std::uint64_t p) {
  if (which == InverseModulo::phi) return Residues(n, 1);
  Residues x_n_minus_1(n + 1);
  x_n_minus_1.front() = p - 1;
  x_n_minus_1.back() = 1;
  return x_n_minus_1;
}

template <unsigned P, std::size_t N, InverseModulo D>
bool inverts(Residues a) {
  if (D == InverseModulo::phi) a = modulo_phi(a, P);
  Residues b = a;
  ntt::detail::Divsteps<P, N, D> state;
  const std::uint64_t verdict = state.invert(b.data(), b.data());
  if (!coprime(a, divisor(D, N, P), P)) return verdict == 0;
  const Residues product = support::schoolbook({P, N, true}, a, b);
  if (verdict != ~std::uint64_t{0} || b != support::residues(b, P)) return false;
  return D == InverseModulo::phi ? b.back() == 0 && modulo_phi(product, P) == one(N) : product == one(N);
}

template <unsigned P, std::size_t N>
void check_both_divisors(const Residues& a) {
  CAPTURE(P, N, a);
  REQUIRE(inverts<P, N, InverseModulo::binomial>(a));
  REQUIRE(inverts<P, N, InverseModulo::phi>(a));
}

template <unsigned P, std::size_t N>
void check_every_input() {
  Residues a(N);
  for (std::size_t carry = 0; carry < N;) {
    check_both_divisors<P, N>(a);
    for (carry = 0; carry < N && ++a[carry] == P; ++carry) a[carry] = 0;
  }
}

// Sparse inputs keep the degrees furthest apart, and so need the most steps.
template <unsigned P, std::size_t N>
void check_sparse_and_random() {
  support::Random random(N);
  for (std::size_t i = 0; i < N; i += i < 3 || i > N - 4 ? 1 : std::min(N / 16, N - 3 - i)) {
    Residues a(N);
    a[i] = P - 1;
    check_both_divisors<P, N>(a);
    a[0] = a[1] = 1;
    check_both_divisors<P, N>(a);
    for (auto& coefficient : a) coefficient = random.below(P);
    check_both_divisors<P, N>(a);
  }
}

template <std::uint64_t Q, std::size_t N>
void check_ring() {
  using Poly = ntt::Poly<ntt::Ring<Q, N, ntt::Cyclic>>;
  constexpr std::uint64_t p = Q == 3 ? 3 : 2;
  CAPTURE(Q, N);
  CHECK_FALSE(ntt::reciprocal(Poly{}));
  CHECK_FALSE(ntt::reciprocal(Poly{1, -1}));
  CHECK_FALSE(ntt::reciprocal(Poly{p}));
  CHECK_FALSE(ntt::reciprocal(Poly::from(Residues(N, Q - 1))));
  support::Random random(Q);
  int units = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const Residues a = support::operand({Q, N, true}, support::Pattern::uniform, random);
    const auto b = ntt::reciprocal(Poly::from(a));
    REQUIRE(b.has_value() == coprime(a, divisor(InverseModulo::binomial, N, p), p));
    if (!b) continue;
    ++units;
    CHECK(support::schoolbook({Q, N, true}, a, support::widen(b->coefficients())) == one(N));
  }
  CHECK(units > 0);
}

}  // namespace

TEST_CASE("divsteps invert exactly the units of small rings") {
  check_every_input<2, 2>();
  check_every_input<2, 7>();
  check_every_input<2, 13>();
  check_every_input<3, 2>();
  check_every_input<3, 3>();
  check_every_input<3, 8>();
}

TEST_CASE("divsteps are right on both sides of a slice's edge") {
  check_sparse_and_random<2, 128>();
  check_sparse_and_random<3, 128>();
  check_sparse_and_random<2, 255>();
  check_sparse_and_random<3, 129>();
  check_sparse_and_random<2, 821>();
  check_sparse_and_random<3, 821>();
}

TEST_CASE("reciprocal serves cyclic rings of prime degree") {
  check_ring<2, 7>();
  check_ring<3, 13>();
  check_ring<3, 743>();
  check_ring<2048, 743>();
  check_ring<std::uint64_t{1} << 61, 7>();
}
