#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

const Rows rows([] {
  compare_to_peer("newhope/product", {"q = 12289, n = 1024 product", product<ntt::Ring<12289, 1024>>},
                  {0.45, 0.30});
});

}  // namespace
}  // namespace bench
