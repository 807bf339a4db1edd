#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "kem/command.hpp"
#include "kem/kem.hpp"

struct Outcome {
  int status;
  std::string out, log;
};

inline Outcome run(const std::vector<std::string>& words) {
  std::ostringstream out, log;
  const int status = kem::run_command(words, out, log);
  return {status, out.str(), log.str()};
}

inline kem::Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

inline kem::SeededRandom seeded(std::string_view text) { return kem::SeededRandom(bytes_of(text)); }

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// The protocol whose answers this one must give: "saber" for "saber-toom".
inline std::string base_name(const kem::Kem& protocol) {
  for (const kem::Kem& first : kem::all_kems()) {
    if (first.title == protocol.title) return first.name;
  }
  return protocol.name;
}

inline kem::Bytes flipped(kem::Bytes bytes, std::size_t k) {
  bytes.at(k / 8) ^= static_cast<std::uint8_t>(1U << k % 8);
  return bytes;
}

/// The text of the std::invalid_argument that f throws.
template <class F>
std::string complaint(F f) {
  try {
    (void)f();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}
