#include "reference.hpp"

#include <stdexcept>

#include "support/catch.hpp"

#ifdef NTT_HAS_NTL
#include <NTL/ZZ_pX.h>
#endif

namespace reference {
namespace {

#ifdef NTT_HAS_NTL
bool ntl_agrees(support::Shape ring, const Residues& product, const Residues& a, const Residues& b) {
  const NTL::ZZ_pPush modulus(NTL::conv<NTL::ZZ>(ring.q));
  const auto n = static_cast<long>(ring.n);
  const auto polynomial = [](const Residues& residues) {
    NTL::ZZ_pX x;
    x.SetLength(static_cast<long>(residues.size()));
    long i = 0;
    for (const std::uint64_t residue : residues) x[i++] = static_cast<long>(residue);
    x.normalize();
    return x;
  };
  const NTL::ZZ_pX whole = polynomial(a) * polynomial(b);
  const NTL::ZZ_pX high = whole >> n;
  return (NTL::trunc(whole, n) + (ring.cyclic ? high : -high) == polynomial(product)) != 0;
}
#endif

}  // namespace

bool is_product(support::Shape ring, const Residues& product, const Residues& a, const Residues& b) {
  if (product.size() != ring.n) return false;
  if (ring.n <= 256) return product == support::schoolbook(ring, a, b);
  for (const std::uint64_t coefficient : product) {
    if (coefficient >= ring.q) return false;
  }
  for (const std::size_t k :
       {std::size_t{0}, std::size_t{1}, ring.n / 3, ring.n / 2, ring.n - 2, ring.n - 1}) {
    if (product[k] != support::product_coefficient(ring, a, b, k)) return false;
  }
#ifdef NTT_HAS_NTL
  return ntl_agrees(ring, product, a, b);
#else
  return true;
#endif
}

bool is_convolution(std::uint64_t q, const Residues& product, Residues a, Residues b) {
  const std::size_t terms = a.size() + b.size() - 1;
  a.resize(terms);
  b.resize(terms);
  return is_product({q, terms}, product, a, b);
}

void check_products(support::Shape ring,
                    const std::function<Residues(const Residues&, const Residues&)>& multiply) {
  support::Random random(ring.q + ring.n);
  int pair = 0;
  for (const auto [left, right] : support::pattern_pairs) {
    if (ring.n > 512 && pair == 2) break;  // the random pair and all q - 1: NTL is slow
    CAPTURE(ring.q, ring.n, ring.cyclic, pair);
    const Residues a = support::operand(ring, left, random);
    const Residues b = support::operand(ring, right, random);
    const bool right_product = is_product(ring, multiply(a, b), a, b);
    CHECK(right_product);
    ++pair;
  }
}

std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace reference
