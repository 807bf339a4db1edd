// Lets the benchmark see how long a protocol spends in the library.
#pragma once

#include <chrono>
#include <cstddef>

namespace kem {

struct RingClock {
  std::chrono::steady_clock::duration elapsed{};
  std::size_t intervals = 0;
};

/// Null unless someone is measuring.
inline thread_local RingClock* ring_clock = nullptr;

/// Returns work(): transforms, products or reciprocals. Calls must not nest.
template <class F>
auto in_ring(F work) {
  struct Interval {
    RingClock* clock = ring_clock;
    Interval() {
      if (clock != nullptr) clock->elapsed -= std::chrono::steady_clock::now().time_since_epoch();
    }
    ~Interval() {
      if (clock == nullptr) return;
      clock->elapsed += std::chrono::steady_clock::now().time_since_epoch();
      ++clock->intervals;
    }
  } const interval;
  return work();
}

}  // namespace kem
