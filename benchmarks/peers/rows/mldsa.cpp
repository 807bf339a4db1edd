#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

using R = UnwipedRing<8380417, 256>;

const Rows rows([] {
  compare_to_peer("mldsa/product", {"ML-DSA product", product<R>}, {1.15, 0.90});
  compare_to_peer("mldsa/matvec", {"ML-DSA 6 x 5 matrix by vector", matvec<R, ntt::Spectrum<R>, 6, 5>},
                  {.goal = 0.95});
});

}  // namespace
}  // namespace bench
