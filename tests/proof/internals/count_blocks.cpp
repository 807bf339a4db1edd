// Counts the basic blocks that run in files built with -fsanitize-coverage=trace-pc.
#include <cstdint>

std::uint64_t blocks_run = 0;

extern "C" void __sanitizer_cov_trace_pc() {
  ++blocks_run;
}  // NOLINT(*-reserved-identifier, *-identifier-naming)
