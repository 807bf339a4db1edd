// The code to beat. Each side checks its result against schoolbook once, as ours does.
#pragma once

#include <string>

#include "compare.hpp"
#include "primes.hpp"

namespace bench {

/// These peers stop at AVX2, so the compiled library must too.
bool hold_library_to_avx2();
inline const bool library_is_held = hold_library_to_avx2();

/// One of the peers that peers.cpp lists. In a build without them, a side that does not run.
Side peer(const std::string& key);

/// A row against the peer whose key is the row's name.
inline void compare_to_peer(const std::string& name, const Side& ours, Targets targets) {
  compare(name, ours, peer(name), targets);
}

}  // namespace bench
