// What wiping costs: the default over the same work with nothing cleared. mlkem_bytes.cpp has whole jobs.
#include <ntt/dynamic.hpp>

#include "dynamic_product.hpp"
#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

template <std::size_t N>
void add_products() {
  const std::string n = std::to_string(N);
  constexpr Targets targets{.goal = 1.05};
  compare("wiping/static-" + n,
          {"30-bit prime, n = " + n + " product, wiped", product<ntt::Ring<prime30, N>>},
          {"ours, unwiped", product<UnwipedRing<prime30, N>>}, targets);
  compare("wiping/dynamic-" + n,
          {"30-bit prime, n = " + n + ", DynamicRing, wiped",
           [] { return dynamic_product(ntt::DynamicRing(prime30, N)); }},
          {"ours, unwiped", [] { return dynamic_product(ntt::DynamicRing(prime30, N, {.wiped = false})); }},
          targets);
}

const Rows rows([] {
  add_products<4096>();
  add_products<65536>();
});

}  // namespace
}  // namespace bench
