// Times two pieces of work against each other on Google Benchmark. Linking ntt_compare supplies a main
// that prints a Markdown table of the ratios.
//
// The two sides take turns of at least 3 ms, so that each runs at its own clock. A turn is many short
// batches, rows come in random order, and each side's fastest batch counts. So other load matters little.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>

namespace bench {

/// Does some work a number of times.
using Loop = std::function<void(std::size_t)>;

/// Makes the compiler assume that `object` is read, and that any memory may have changed.
inline void keep(const auto& object) { asm volatile("" : : "r"(&object) : "memory"); }

/// A Loop that owns `work`, and inlines it. Whatever `work` captures is opaque to the optimiser.
template <class Work>
Loop repeat(Work&& work) {
  return [work = std::forward<Work>(work)](std::size_t count) mutable {
    for (; count != 0; --count) {
      keep(work);
      work();
    }
  };
}

struct Side {
  std::string label;
  /// Sets the work up and checks its result, throwing if that is wrong. It runs once, and only if the
  /// row is wanted. Without it the other side runs alone.
  std::function<Loop()> prepare;
  /// The time of one call is divided by this.
  double units = 1;
};

/// Upper limits on the ratio; 0 where there is none.
struct Targets {
  double required = 0, goal = 0;
};

/// Adds a row, ours over theirs. `name` is what --benchmark_filter matches.
void compare(const std::string& name, Side ours, Side theirs, Targets targets = {});

/// Runs a function before main, to add rows: `const bench::Rows rows([] { ... });`.
struct Rows {
  explicit Rows(void (*add)()) { add(); }
};

}  // namespace bench
