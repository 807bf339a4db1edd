// Reads the public test vectors, which lie outside the checkout in NTT_VECTORS_DIR.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/skip.hpp"

namespace support {

/// A run of `name = value` lines. Asking for a name that is absent throws.
struct Record {
  std::map<std::string, std::string> fields;

  [[nodiscard]] bool has(const std::string& name) const { return fields.contains(name); }

  [[nodiscard]] const std::string& text(const std::string& name) const {
    if (!has(name)) throw std::runtime_error("the vector has no field " + name);
    return fields.at(name);
  }

  [[nodiscard]] std::int64_t integer(const std::string& name) const { return std::stoll(text(name)); }

  [[nodiscard]] std::vector<std::int64_t> integers(const std::string& name) const {
    std::istringstream words(text(name));
    std::vector<std::int64_t> out;
    for (std::int64_t number = 0; words >> number;) out.push_back(number);
    return out;
  }

  /// A value in hexadecimal.
  [[nodiscard]] std::vector<std::uint8_t> bytes(const std::string& name) const {
    const std::string& hex = text(name);
    std::vector<std::uint8_t> out;
    for (std::size_t i = 0; i + 1 < hex.size(); i += 2) {
      out.push_back(static_cast<std::uint8_t>(std::stoul(hex.substr(i, 2), nullptr, 16)));
    }
    return out;
  }
};

/// Opens a file such as "rings/mlkem.txt", or skips aloud and returns nothing.
inline std::optional<std::ifstream> open_vectors(const std::string& name) {
  const std::string path = std::string(NTT_VECTORS_DIR) + "/" + name;
  std::ifstream file(path);
  if (file) return file;
  skip("no test vectors at " + path);
  return std::nullopt;
}

/// The records of a file, which blank lines separate; none if the file is absent, and then the test is
/// skipped aloud. A file that is there and holds no record throws.
inline std::vector<Record> read_vectors(const std::string& name) {
  auto file = open_vectors(name);
  if (!file) return {};
  std::vector<Record> records;
  bool in_record = false;
  for (std::string line; std::getline(*file, line);) {
    const std::size_t equals = line.find(" = ");
    if (line.empty()) in_record = false;
    if (line.starts_with('#') || equals == std::string::npos) continue;
    if (!in_record) records.emplace_back();
    in_record = true;
    records.back().fields.emplace(line.substr(0, equals), line.substr(equals + 3));
  }
  if (records.empty()) throw std::runtime_error("no record in " + name);
  return records;
}

}  // namespace support
