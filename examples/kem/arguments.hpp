// The command line. Whatever is wrong with it throws std::invalid_argument.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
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

/// Pairs of the form `--name value`.
class Options {
 public:
  explicit Options(std::span<const std::string> words) {
    for (std::size_t i = 0; i < words.size(); i += 2) {
      if (!words[i].starts_with("--")) fail(words[i], "is not an option");
      if (i + 1 == words.size()) fail(words[i], "needs a value");
      if (!values_.emplace(words[i], words[i + 1]).second) fail(words[i], "is given twice");
    }
  }

  void allow_only(std::initializer_list<std::string_view> names) const {
    for (const auto& [name, value] : values_) {
      if (std::ranges::find(names, name) == names.end()) fail(name, "does not apply here");
    }
  }

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

  [[nodiscard]] const std::string& text(const std::string& name) const {
    if (!has(name)) fail(name, "is missing");
    return values_.at(name);
  }

  [[nodiscard]] Bytes bytes(const std::string& name) const { return from_hex(name, text(name)); }

  [[nodiscard]] unsigned number(const std::string& name, unsigned minimum) const {
    const auto parsed = parse_number<unsigned>(text(name));
    if (!parsed || *parsed < minimum) {
      fail(name, "takes a whole number from " + std::to_string(minimum) + ", not '" + text(name) + "'");
    }
    return *parsed;
  }

  /// Numbers with commas between them, or `otherwise` if the option is absent.
  [[nodiscard]] std::vector<unsigned> numbers(const std::string& name,
                                              std::vector<unsigned> otherwise) const {
    if (!has(name)) return otherwise;
    std::vector<unsigned> list;
    const std::string_view all = text(name);
    for (std::size_t start = 0, end = 0; start <= all.size(); start = end + 1) {
      end = std::min(all.find(',', start), all.size());
      const auto parsed = parse_number<unsigned>(all.substr(start, end - start));
      if (!parsed) fail(name, "takes whole numbers with commas between them, not '" + text(name) + "'");
      list.push_back(*parsed);
    }
    return list;
  }

 private:
  [[noreturn]] static void fail(const std::string& name, const std::string& complaint) {
    throw std::invalid_argument(name + " " + complaint + "; see --help");
  }

  std::map<std::string, std::string> values_;
};

}  // namespace kem
