#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

const Rows rows([] {
  compare_to_peer("newhope/product", {"q = 12289, n = 1024 product", product<UnwipedRing<12289, 1024>>},
                  {0.45, 0.30});
  // The ring of `./dev kem newhope-kred`.
  compare_to_peer(
      "newhope/kred",
      {"q = 12289, n = 1024 product by K-RED", product<UnwipedRing<12289, 1024, ntt::reduce::KRed>>}, {0.90});
});

}  // namespace
}  // namespace bench
