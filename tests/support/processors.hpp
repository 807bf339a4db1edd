// Runs a check as on each poorer processor too, so that one machine tries every back end that it can run.
#pragma once

#include <ntt/arch/x86/processor.hpp>

#include "support/catch.hpp"
#include "support/skip.hpp"

namespace support {

/// The test counts as skipped where the build holds a back end that this processor cannot run. The CMake
/// options NTT_EVERY_BACK_END prevent that.
template <class Check>
void on_each_processor(Check check) {
#ifdef NTT_HAS_X86_VECTORS
  using namespace ntt::detail;
  struct Restore {
    ~Restore() { x86_features = 0; }
  } const restore;
  unsigned features = examine_processor();
  if ((features & x86_avx2) == 0) skip("this processor lacks AVX2");
#ifdef NTT_HAS_AVX512
  if ((features & x86_ifma) == 0) skip("this processor lacks AVX-512 with IFMA");
#endif
  INFO("at the processor's full width");
  check();
  for (const unsigned feature : {x86_ifma, x86_avx512, x86_avx2}) {
    if ((features & feature) == 0) continue;
    x86_features = features &= ~feature;
    CAPTURE(features);
    check();
  }
#else
  check();
#endif
}

}  // namespace support
