#pragma once

#include <iosfwd>
#include <span>
#include <string>

namespace kem {

/// The `kem` program, given the words after its name. Results go to `out`; errors and progress to `log`.
/// Returns 0, or 1 if an exchange fails, or 2 for bad input.
int run_command(std::span<const std::string> words, std::ostream& out, std::ostream& log);

}  // namespace kem
