// One product for each kind of kernel, against schoolbook. It needs no test framework, so that any
// compiler, flag or target can build it.
#include <cstdio>
#include <ntt/ntt.hpp>
#include <string>

#include "support/residues.hpp"
#include "support/shape_of.hpp"

namespace {

using ntt::Poly, ntt::Ring;
using support::Residues;

int failures = 0;

void check(support::Shape ring, std::uint64_t bound, Residues (*multiply)(const Residues&, const Residues&)) {
  support::Random random(ring.q);
  for (const auto& pair : support::pattern_pairs) {
    const Residues a = support::operand(ring, pair.a, random),
                   b = support::small_operand(ring, pair.b, bound, random);
    if (multiply(a, b) == support::schoolbook(ring, a, b)) continue;
    std::printf("wrong product for q = %llu, n = %u\n", static_cast<unsigned long long>(ring.q),
                static_cast<unsigned>(ring.n));
    ++failures;
  }
}

template <class R, class Operand = Poly<R>>
void check_product(std::uint64_t bound = R::modulus / 2) {
  check(support::shape_of<R>, bound, [](const Residues& a, const Residues& b) {
    return support::widen((Poly<R>::from(a) * Operand::from(b)).coefficients());
  });
}

template <class R>
void check_spectra() {
  check(support::shape_of<R>, R::modulus / 2, [](const Residues& a, const Residues& b) {
    const Poly<R> c = ntt::inverse(ntt::forward(Poly<R>::from(a)) * ntt::forward(Poly<R>::from(b)));
    return support::widen(c.coefficients());
  });
}

}  // namespace

int main() {
  check_spectra<Ring<3329, 256>>();
  check_product<Ring<8380417, 256>>();
  check_product<Ring<1125899906840833, 64>>();
  check_product<Ring<4611686018427382913, 64>>();
  check_product<Ring<8192, 256>, ntt::Small<Ring<8192, 256>, 4>>(4);
  check_product<Ring<2048, 107, ntt::Cyclic, ntt::method::Toom>>();
  std::printf("%d wrong products on %s\n", failures, std::string(ntt::backend<Ring<3329, 256>>()).c_str());
  return failures == 0 ? 0 : 1;
}
