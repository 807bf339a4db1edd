#include <cstdio>

#include "mixed.hpp"
#include "support/residues.hpp"
#include "support/shape_of.hpp"

namespace {

/// Operands made by `first` are finished by `second`.
template <class R>
bool agree(const Side<R>& first, const Side<R>& second) {
  constexpr support::Shape ring = support::shape_of<R>;
  support::Random random(1);
  const auto x = support::operand(ring, support::Pattern::uniform, random);
  const auto y = support::operand(ring, support::Pattern::uniform, random);
  const auto a = ntt::Poly<R>::from(x), b = ntt::Poly<R>::from(y);
  const auto product = second.multiply(first.multiply(a, ntt::Poly<R>{1}), b);
  bool right = product == second.multiply_spectra(first.forward(a), second.forward(b));
  ntt::Sum<R> sum;
  first.add(sum, second.forward(a), first.forward(b));
  second.add(sum, first.forward(a), first.forward(b));
  right &= second.total(sum) == product + product;
  for (std::size_t k = 0; k < ring.n; k += ring.n / 64 + 1)
    right &= product[k] == support::product_coefficient(ring, x, y, k);
  return right;
}

bool agree(const Sides& first, const Sides& second) {
  return agree(first.in_place, second.in_place) && agree(first.on_heap, second.on_heap) &&
         agree(first.lifted, second.lifted);
}

}  // namespace

/// With an argument, the flagged file runs on a processor of any maker.
int main([[maybe_unused]] int argc, char** /*argv*/) {
  bool right = agree(plain, plain);
  bool runs_flagged = true;
#ifdef __x86_64__
  runs_flagged = argc > 1 || __builtin_cpu_supports("avx2");
#endif
  if (runs_flagged) {
    right &= agree(plain, flagged) && agree(flagged, plain);
  } else {
    std::puts("no AVX2 here, so only the plain file ran");
  }
  std::puts(right ? "right" : "WRONG");
  return right ? 0 : 1;
}
