#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

const Rows rows([] {
  const Side yardstick = peer("mlkem/yardstick");
  compare("lac/512", {"LAC 512, big by ternary", product<UnwipedRing<251, 512>, 1>}, yardstick, {6.2, 5.1});
  compare("lac/1024", {"LAC 1024, big by ternary", product<UnwipedRing<251, 1024>, 1>}, yardstick,
          {13.2, 10.8});
});

}  // namespace
}  // namespace bench
