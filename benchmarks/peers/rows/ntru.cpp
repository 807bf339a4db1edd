#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

/// Whether the planner, left to itself, multiplies by a ternary operand through a transform.
template <class R, class Engine = ntt::detail::EngineOf<R>>
constexpr bool picks_transform =
    Engine::template product_plan<typename Engine::Baseline, ntt::detail::ProductSpec{.right = {1}}>.method ==
    ntt::detail::Method::ntt;

/// A row for each method. The one that the planner picks runs unnamed, and has the targets.
template <std::uint64_t Q, std::size_t N>
void add(Targets targets) {
  using Default = UnwipedRing<Q, N, ntt::Cyclic>;
  constexpr bool transform = picks_transform<Default>;
  using Other =
      UnwipedRing<Q, N, ntt::Cyclic, std::conditional_t<transform, ntt::method::Toom, ntt::method::Ntt>>;
  const auto row = [n = std::to_string(N)](bool by_transform, const char* note, Loop (*ours)(),
                                           Targets limits) {
    compare("ntru/" + n + (by_transform ? "/transform" : "/toom"),
            {"NTRU " + n + ", big by ternary, by " + (by_transform ? "transform" : "Toom") + note, ours},
            peer("ntru/" + n), limits);
  };
  row(transform, " (default)", product<Default, 1>, targets);
  row(!transform, "", product<Other, 1>, {});
}

const Rows rows([] {
  add<2048, 509>({1.50, 1.00});
  add<2048, 677>({1.15, 0.90});
  add<8192, 701>({1.15, 0.90});
  add<4096, 821>({0.90, 0.74});
});

}  // namespace
}  // namespace bench
