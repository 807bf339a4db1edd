#include <ntt/dynamic.hpp>

#include "dynamic_product.hpp"
#include "peers.hpp"

namespace bench {
namespace {

Loop product() { return dynamic_product(ntt::DynamicRing(prime50, 16384, {.wiped = false})); }

const Rows rows([] {
  compare("dynamic/50bit", {"50-bit prime, n = 16384, DynamicRing", product}, peer("large/50bit"),
          {0.60, 0.42});
});

}  // namespace
}  // namespace bench
