#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

template <std::uint64_t Q, std::size_t N>
void add(Targets targets) {
  const std::string n = std::to_string(N);
  compare_to_peer("ntru/" + n, {"NTRU " + n + ", big by ternary", product<ntt::Ring<Q, N, ntt::Cyclic>, 1>},
                  targets);
}

const Rows rows([] {
  add<2048, 509>({1.50, 1.00});
  add<2048, 677>({1.15, 0.90});
  add<8192, 701>({1.15, 0.90});
  add<4096, 821>({0.90, 0.74});
});

}  // namespace
}  // namespace bench
