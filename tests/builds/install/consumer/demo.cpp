// Somebody else's program. One small product shows that the headers arrived.
#include <fmt/format.h>

#include <ntt/format.hpp>
#include <ntt/ntt.hpp>

int main() {
  using Poly = ntt::Poly<ntt::Ring<17, 4, ntt::arch::Scalar>>;
  const Poly product = Poly{1, 2} * Poly{3, 0, 0, 1};
  fmt::print("{}\n", product);
  return product == Poly{1, 6, 0, 1} ? 0 : 1;
}
