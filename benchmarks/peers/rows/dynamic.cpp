#include <ntt/dynamic.hpp>

#include "peers.hpp"
#include "problem.hpp"

namespace bench {
namespace {

Loop product() {
  constexpr std::size_t n = 16384;
  const Problem problem({prime50, n});
  const ntt::DynamicRing ring(prime50, n);
  support::Residues out(n);
  ring.multiply(out, problem.matrix, problem.vector);
  problem.check(out.data());
  return repeat([=]() mutable { ring.multiply(out, problem.matrix, problem.vector); });
}

const Rows rows([] {
  compare("dynamic/50bit", {"50-bit prime, n = 16384, DynamicRing", product}, peer("large/50bit"),
          {0.60, 0.42});
});

}  // namespace
}  // namespace bench
