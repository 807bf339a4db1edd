// The peers' sides of the jobs, by key. Each makes the calls that the peer's own code makes, in place. So
// timed runs feed on their own output, which is fair since no kernel branches on its data.
#pragma once

#include <cstddef>
#include <map>
#include <numeric>
#include <string>

#include "job.hpp"

namespace bench {

using PeerJobs = std::map<std::string, JobSide>;

PeerJobs mlkem_native_jobs();
PeerJobs mlkem_bytes_jobs();
PeerJobs dilithium_jobs();
PeerJobs tfhe_jobs();

/// From a peer's own order of values to the standard's. `unpack` goes the other way, in place.
template <class Numbers>
Numbers in_standard_order(const Numbers& values, void (*unpack)(typename Numbers::value_type*)) {
  alignas(64) Numbers places;
  std::iota(places.begin(), places.end(), 0);
  unpack(places.data());
  Numbers ordered;
  for (std::size_t i = 0; i < values.size(); ++i) ordered[static_cast<std::size_t>(places[i])] = values[i];
  return ordered;
}

}  // namespace bench
