#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

const Rows rows([] {
  compare("scalar/mlkem", {"ML-KEM product, on Scalar", product<UnwipedRing<3329, 256, ntt::arch::Scalar>>},
          peer("mlkem/portable"), {0.60});
  compare("scalar/mldsa",
          {"ML-DSA product, on Scalar", product<UnwipedRing<8380417, 256, ntt::arch::Scalar>>},
          peer("mldsa/portable"), {0.60});
});

}  // namespace
}  // namespace bench
