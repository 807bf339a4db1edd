#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

using R = UnwipedRing<3329, 256>;

// One operand, after checking a product that goes through both transforms.
ntt::Poly<R> checked_operand() {
  const Problem problem(support::shape_of<R>);
  const auto a = load<R, 0>(problem.matrix), b = load<R, 0>(problem.vector);
  const ntt::Spectrum<R> spectrum = ntt::forward(a) * ntt::forward(b);
  problem.check(ntt::inverse(spectrum).coefficients().data());
  return a;
}

Loop forward() {
  return repeat([a = checked_operand()] { keep(ntt::Spectrum<R>(ntt::forward(a))); });
}

Loop inverse() {
  return repeat([a = ntt::Spectrum<R>(ntt::forward(checked_operand()))] { keep(ntt::inverse(a)); });
}

const Rows rows([] {
  compare_to_peer("mlkem/product", {"ML-KEM product", product<R>}, {1.00, 0.80});
  compare_to_peer("mlkem/forward", {"ML-KEM forward", forward}, {1.10, 0.90});
  compare_to_peer("mlkem/inverse", {"ML-KEM inverse", inverse}, {1.10, 0.90});
  compare_to_peer("mlkem/matvec", {"ML-KEM 3 x 3 matrix by vector", matvec<R, ntt::Spectrum<R>, 3, 3>},
                  {.goal = 0.95});
});

}  // namespace
}  // namespace bench
