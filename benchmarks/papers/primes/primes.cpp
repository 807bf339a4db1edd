// The primes and lengths of Chung et al.'s AVX2 code, over the planner's own transform and over Toom-Cook.
// Both sides are ours.
#include "work.hpp"

namespace bench {
namespace {

using ntt::Cyclic, ntt::Layers, ntt::Primes;
using ntt::method::Good, ntt::method::Ntt, ntt::method::Toom;
using Usual = Primes<7681, 10753>;

/// The plan of a product by a ternary polynomial, in words.
template <class R, class RingEngine = ntt::detail::EngineOf<R>>
std::string label() {
  constexpr const ntt::detail::Plan& plan =
      RingEngine::template product_plan<typename RingEngine::Baseline,
                                        ntt::detail::ProductSpec{.right = {1}}>;
  return std::string(plan.good ? "Good's, " : "") + "length " + std::to_string(plan.length()) + ", " +
         std::to_string(plan.factors.layers()) + " layers";
}

template <class R, std::size_t Size, std::uint64_t Bound>
Side side(const std::string& text = label<R>()) {
  if constexpr (Size == 1) {
    return {text, product<R, Bound>};
  } else {
    return {text, matvec<R, ntt::Poly<R>, Size, Size, Bound>};
  }
}

/// A square matrix of this size, by a vector within the bound.
template <std::uint64_t Q, std::size_t N, class Quotient, std::size_t Size, std::uint64_t Bound,
          class... Theirs>
void add(const std::string& name) {
  const Side theirs = side<UnwipedRing<Q, N, Quotient, Theirs...>, Size, Bound>();
  compare(name + "/planner", theirs, side<UnwipedRing<Q, N, Quotient, Ntt>, Size, Bound>());
  compare(name + "/toom", theirs, side<UnwipedRing<Q, N, Quotient, Toom>, Size, Bound>("Toom"));
}

const Rows rows([] {
  add<8192, 256, ntt::Negacyclic, 3, 4, Usual, Layers<8>>("Saber matrix by vector");
  add<2048, 509, Cyclic, 1, 1, Usual, Layers<9>>("NTRU 509");
  add<2048, 677, Cyclic, 1, 1, Usual, Good, Layers<9>>("NTRU 677");
  add<8192, 701, Cyclic, 1, 1, Usual, Good, Layers<9>>("NTRU 701");
  add<4096, 821, Cyclic, 1, 1, Primes<3457, 8641>, Layers<5>>("NTRU 821");
});

}  // namespace
}  // namespace bench
