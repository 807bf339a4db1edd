// A leak that is neither a branch nor an address, so that no probe would see it.
#include <ntt/ntt.hpp>

#include "support/catch.hpp"
#include "support/skip.hpp"

TEST_CASE("rounding in a kernel leaves the floating-point status as it was") {
#ifdef __x86_64__
  if (ntt::detail::Avx2Arch::available()) {
    unsigned before = 0;
    unsigned after = 1;
    ntt::detail::Avx2Vec<double>::run([&] {
      volatile double x = 1;
      before = _mm_getcsr();
      x = x + 0x1p-60;
      after = _mm_getcsr();
    });
    CHECK(before == after);
    return;
  }
#endif
  support::skip("no AVX2");
}
