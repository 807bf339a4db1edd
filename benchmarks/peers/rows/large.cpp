#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

const Rows rows([] {
  compare_to_peer("large/30bit-4096", {"30-bit prime, n = 4096 product", product<UnwipedRing<prime30, 4096>>},
                  {1.00, 0.80});
  compare_to_peer("large/30bit-65536",
                  {"30-bit prime, n = 65536 product", product<UnwipedRing<prime30, 65536>>}, {1.00, 0.80});
  compare_to_peer("large/50bit", {"50-bit prime, n = 16384 product", product<UnwipedRing<prime50, 16384>>},
                  {0.50, 0.36});
  compare_to_peer("large/60bit", {"60-bit prime, n = 16384 product", product<UnwipedRing<prime60, 16384>>},
                  {1.00, 0.85});
  compare("large/growth",
          product_per_butterfly<UnwipedRing<998244353, 1 << 20>>("time per butterfly, n = 2^20"),
          product_per_butterfly<UnwipedRing<998244353, 1 << 12>>("ours at n = 2^12"), {2.0});
});

}  // namespace
}  // namespace bench
