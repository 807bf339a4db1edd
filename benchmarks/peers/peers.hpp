// The code to beat. Each side checks its result against schoolbook once, as ours does.
#pragma once

#include <cstdint>
#include <ntt/arch/x86/processor.hpp>
#include <string>

#include "compare.hpp"

namespace bench {

#ifdef NTT_HAS_X86_VECTORS
/// These peers stop at AVX2, so the compiled library must too.
inline const unsigned features_allowed = ntt::detail::x86_features =
    ntt::detail::examine_processor() & (ntt::detail::x86_examined | ntt::detail::x86_avx2);
#endif

inline constexpr std::uint64_t prime30 = 1073479681, prime50 = 1125899903827969,
                               prime60 = 1152921504606584833;

/// One of the peers that peers.cpp lists. In a build without them, a side that does not run.
Side peer(const std::string& key);

/// A row against the peer whose key is the row's name.
inline void compare_to_peer(const std::string& name, const Side& ours, Targets targets) {
  compare(name, ours, peer(name), targets);
}

}  // namespace bench
