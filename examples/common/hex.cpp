#include "hex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>

#include <stdexcept>

namespace examples {

std::string to_hex(View bytes) { return fmt::format("{:02X}", fmt::join(bytes, "")); }

Bytes from_hex(std::string_view name, const std::string& text) {
  Bytes bytes(text.size() / 2);
  if (OPENSSL_hexstr2buf_ex(bytes.data(), bytes.size(), nullptr, text.c_str(), '\0') == 1) return bytes;

  const std::size_t stray = text.find_first_not_of(hex_digits);
  throw std::invalid_argument(
      stray == std::string::npos
          ? fmt::format("{} takes pairs of hexadecimal digits, but has an odd number: {}", name, text.size())
          : fmt::format(
                "{} takes hexadecimal digits with no 0x, spaces or colons, but character {} is not one", name,
                stray + 1));
}

}  // namespace examples
