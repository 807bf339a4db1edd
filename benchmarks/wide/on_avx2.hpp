// Our own work, as a processor with only AVX2 runs it.
#pragma once

#include <ntt/arch/x86/processor.hpp>

#include "compare.hpp"

namespace bench::wide {

inline Loop on_avx2(Loop loop) {
  return [loop = std::move(loop)](std::size_t count) {
    ntt::detail::x86_features = ntt::detail::x86_examined | ntt::detail::x86_avx2;
    loop(count);
    ntt::detail::x86_features = 0;
  };
}

}  // namespace bench::wide
