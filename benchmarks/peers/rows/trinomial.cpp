#include "trinomial.hpp"

#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

template <std::uint64_t Q, std::size_t N, std::size_t K, int A, int B, std::uint64_t Bound = 0>
Loop trinomial_product() {
  using R = UnwipedRing<Q, N, ntt::Trinomial<K, A, B>>;
  const TrinomialProblem problem(Q, N, {K, A, B}, Bound);
  const auto a = load<R, 0>(problem.matrix);
  const auto b = load<R, Bound>(problem.vector);
  problem.check_product(ntt::Poly<R>(a * b).coefficients().data());
  return repeat([a, b] { keep(ntt::Poly<R>(a * b)); });
}

const Rows rows([] {
  compare_to_peer("trinomial/sntrup761",
                  {"sntrup761, big by ternary", trinomial_product<4591, 761, 1, -1, -1, 1>}, {0.65});
  compare("trinomial/ntruplus768", {"NTRU+ 768 product", trinomial_product<3457, 768, 384, -1, 1>},
          peer("mlkem/yardstick"), {3.5});
});

}  // namespace
}  // namespace bench
