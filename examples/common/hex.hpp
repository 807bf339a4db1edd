// Byte strings as hexadecimal text.
#pragma once

#include <string>
#include <string_view>

#include "bytes.hpp"

namespace examples {

inline constexpr std::string_view hex_digits = "0123456789ABCDEFabcdef";

/// In upper case.
std::string to_hex(View bytes);

/// Pairs of digits in either case, or none. Other text throws std::invalid_argument, which calls it `name`.
Bytes from_hex(std::string_view name, const std::string& text);

}  // namespace examples
