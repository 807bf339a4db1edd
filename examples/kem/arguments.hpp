// The values of the options that CLI11 has read. Whatever is wrong with one throws std::invalid_argument.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/hex.hpp"
#include "toolbox.hpp"

namespace kem {

/// Nothing unless the whole text is one number that fits.
template <class T>
std::optional<T> parse_number(std::string_view text) {
  T number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

class Options {
 public:
  explicit Options(const CLI::App& app) : app_(app) {}

  void allow_only(std::initializer_list<std::string_view> names) const {
    for (const CLI::Option* given : app_.parse_order()) {
      if (given->nonpositional() && std::ranges::count(names, given->get_name()) == 0) {
        fail(given->get_name(), "does not apply here");
      }
    }
  }

  [[nodiscard]] bool has(const std::string& name) const { return app_.count(name) > 0; }

  /// As given, or else the option's default.
  [[nodiscard]] std::string text(const std::string& name) const {
    if (!has(name) && app_[name]->get_default_str().empty()) fail(name, "is missing");
    return app_[name]->as<std::string>();
  }

  [[nodiscard]] Bytes bytes(const std::string& name) const { return from_hex(name, text(name)); }

  [[nodiscard]] unsigned number(const std::string& name, unsigned minimum) const {
    const auto parsed = parse_number<unsigned>(text(name));
    if (!parsed || *parsed < minimum) {
      fail(name, "takes a whole number from " + std::to_string(minimum) + ", not '" + text(name) + "'");
    }
    return *parsed;
  }

  /// Numbers with commas between them.
  [[nodiscard]] std::vector<unsigned> numbers(const std::string& name) const {
    std::vector<unsigned> list;
    std::istringstream items(text(name) + ',');
    for (std::string item; std::getline(items, item, ',');) {
      const auto parsed = parse_number<unsigned>(item);
      if (!parsed) fail(name, "takes whole numbers with commas between them, not '" + text(name) + "'");
      list.push_back(*parsed);
    }
    return list;
  }

 private:
  [[noreturn]] static void fail(const std::string& name, const std::string& complaint) {
    throw std::invalid_argument(name + " " + complaint + "; see --help");
  }

  const CLI::App& app_;
};

}  // namespace kem
