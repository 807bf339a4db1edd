#pragma once

#include <iosfwd>
#include <span>
#include <string>

namespace dsa {

/// The `sign` program, given the words after its name. Results go to `out`, and errors to `log`.
/// Returns 0, or 1 if a signature is refused or `out` fails, or 2 for bad input.
int run_command(std::span<const std::string> words, std::ostream& out, std::ostream& log);

}  // namespace dsa
