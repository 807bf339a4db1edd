#pragma once

#include <cstdio>
#include <string_view>

namespace support {

/// Says that a test cannot run here; the caller then returns. CTest lists the test as skipped.
inline void skip(std::string_view reason) {
  std::printf("SKIPPED: %.*s\n", static_cast<int>(reason.size()), reason.data());
  std::fflush(stdout);
}

}  // namespace support
