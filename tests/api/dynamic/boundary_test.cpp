// Static rings with primes on both sides of each word's limit, and DynamicRing against them.
#include <ntt/ntt.hpp>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include "reference.hpp"
#include "support/catch.hpp"

namespace {

using support::Residues;

template <std::uint64_t Q, std::size_t N>
void check_ring() {
  using Poly = ntt::Poly<ntt::Ring<Q, N>>;
  const ntt::DynamicRing ring(Q, N);
  reference::check_products({Q, N}, [&](const Residues& a, const Residues& b) {
    const Poly product = Poly::from(a) * Poly::from(b);
    Residues dynamic(N);
    ring.multiply(dynamic, a, b);
    CHECK((dynamic == support::widen(product.coefficients())));
    return support::widen(product.coefficients());
  });
}

template <int Bits, std::size_t N>
void check_both_sides() {
  check_ring<ntt::find_prime(Bits, N), N>();
  check_ring<ntt::detail::next_prime(std::uint64_t{1} << Bits, 2 * N, ntt::detail::lazy_limit), N>();
}

TEST_CASE("Rings on both sides of 2^15 and 2^16") {
  check_both_sides<15, 64>();
  check_both_sides<16, 512>();
}

TEST_CASE("Rings on both sides of 2^30, 2^31 and 2^32") {
  check_both_sides<30, 512>();
  check_both_sides<31, 512>();
  check_both_sides<32, 512>();
}

TEST_CASE("Rings on both sides of 2^50, and just under 2^62") {
  check_both_sides<50, 4096>();
  check_ring<ntt::find_prime(62, 4096), 4096>();
}

TEST_CASE("DynamicRing has the root and the transform of the static ring") {
  using R = ntt::Ring<ntt::find_prime(50, 256), 256>;
  const ntt::DynamicRing ring(R::modulus, R::degree);
  CHECK(ring.root() == R::root());
  support::Random random(1);
  Residues dynamic = support::operand({R::modulus, R::degree}, support::Pattern::uniform, random);
  Residues fixed = dynamic;
  ring.forward(dynamic);
  ntt::forward<R>(fixed);
  CHECK(dynamic == fixed);
}

}  // namespace
