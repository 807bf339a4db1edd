#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

using R = UnwipedRing<8192, 256>;

const Rows rows([] {
  compare_to_peer("saber/matvec2", {"Saber matrix by vector, l = 2", matvec<R, ntt::Poly<R>, 2, 2, 5>},
                  {0.92, 0.76});
  compare_to_peer("saber/matvec3", {"Saber matrix by vector, l = 3", matvec<R, ntt::Poly<R>, 3, 3, 4>},
                  {0.86, 0.70});
  compare_to_peer("saber/matvec4", {"Saber matrix by vector, l = 4", matvec<R, ntt::Poly<R>, 4, 4, 3>},
                  {0.82, 0.67});
  compare_to_peer("saber/dot2", {"Saber inner product, l = 2", dot<R, 2, 5>}, {1.05, 0.85});
  compare_to_peer("saber/dot3", {"Saber inner product, l = 3", dot<R, 3, 4>}, {1.05, 0.85});
  compare_to_peer("saber/dot4", {"Saber inner product, l = 4", dot<R, 4, 3>}, {1.05, 0.85});
});

}  // namespace
}  // namespace bench
