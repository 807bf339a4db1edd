// The primes that rings of these sizes are timed with.
#pragma once

#include <cstdint>

namespace bench {

inline constexpr std::uint64_t prime30 = 1073479681, prime50 = 1125899903827969,
                               prime60 = 1152921504606584833;

}  // namespace bench
