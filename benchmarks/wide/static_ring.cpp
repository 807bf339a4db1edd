// The steps in one static ring. The build defines BITS and LOG_N, and compiles this file once for each ring.
#include "ours.hpp"

namespace bench::wide {
namespace {

using R = UnwipedRing<prime_of(BITS), 1 << LOG_N>;

const Rows rows([] {
  compare_steps("Ring", BITS, LOG_N, [](Step step) {
    return checked(step, R::modulus, R::degree, calls_of<WordFor<BITS>>(StaticRing<R>{}));
  });
});

}  // namespace
}  // namespace bench::wide
