// The largest static rings, which must compile under every compiler's default limits.
#include <ntt/ntt.hpp>

#include "reference.hpp"
#include "support/catch.hpp"
#include "support/shape_of.hpp"

namespace {

using support::Residues;

template <class R>
void check_ring() {
  reference::check_products(support::shape_of<R>, [](const Residues& a, const Residues& b) {
    const ntt::Poly<R> product = ntt::Poly<R>::from(a) * ntt::Poly<R>::from(b);
    return support::widen(product.coefficients());
  });
}

TEST_CASE("A ring of degree 2^20") { check_ring<ntt::Ring<998244353, 1 << 20>>(); }

TEST_CASE("A large ring with the largest modulus and no transform") {
  check_ring<ntt::Ring<(std::uint64_t{1} << 62) - 1, 100003>>();
}

}  // namespace
