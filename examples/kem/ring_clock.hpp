// Lets the benchmark see how long a protocol spends in the library.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kem {

struct RingClock {
  std::int64_t (*now)();  ///< in any unit
  std::int64_t elapsed = 0;
  std::size_t intervals = 0;
};

/// Null unless someone is measuring, which needs a program of one thread.
inline RingClock* ring_clock = nullptr;

/// Returns work(): transforms, products or reciprocals. Calls must not nest.
template <class F>
auto in_ring(F work) {
  struct Interval {
    RingClock* clock = ring_clock;
    Interval() {
      if (clock != nullptr) clock->elapsed -= clock->now();
    }
    ~Interval() {
      if (clock == nullptr) return;
      clock->elapsed += clock->now();
      ++clock->intervals;
    }
  } const interval;
  return work();
}

}  // namespace kem
