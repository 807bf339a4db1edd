// How an example that checks itself ends.
#pragma once

#include <iostream>

namespace examples {

/// The exit status: 0 if the result was right, and all that went to std::cout has been written.
inline int verdict(const char* program, bool right) {
  if (!right) {
    std::cerr << program << ": the result is WRONG\n";
  } else if (!std::cout.flush()) {
    std::cerr << program << ": the output could not be written\n";
  }
  return right && std::cout ? 0 : 1;
}

}  // namespace examples
