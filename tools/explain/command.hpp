// The command line: a question, and how to show its answer.
#pragma once

#include <fmt/ranges.h>

#include <charconv>
#include <memory>

#include "common/command_line.hpp"
#include "question.hpp"

namespace explain {

struct Command {
  Question question;
  std::string svg;
  bool json = false;
  bool compare = false;
  bool all = false;
  bool scott = false;
};

inline void declare_options(CLI::App& app) {
  const auto add = [&](const std::string& flag, const std::string& value, const std::string& help) {
    app.add_option(flag, help)->type_name(value)->check(examples::not_an_option);
  };
  app.add_option("Q", "the modulus; 2^64 is the WrappingRing");
  app.add_option("N", "the degree");

  app.option_defaults()->group("The ring");
  app.add_flag("--cyclic")->description("modulo x^N - 1");
  add("--trinomial", "K,A,B", "modulo x^N + A x^K + B, as in 1,-1,-1");
  app.add_flag("--wiped")->description("calls and values clear their memory");
  for (const auto& [flag, settings] : named_settings())
    add(std::string(flag), "X", "one of: " + values_of(settings));
  add("--reduce-at", "F,I", "masks of the forward and inverse layers to reduce before, as in 0,0b101010");
  add("--root", "R", "the root of unity of the standard transform");
  add("--layers", "K", "how many layers a product splits through");
  add("--merge", "K", "the most layers in a pass");
  add("--split", "W,...", "these splits of 2, 3 or 4 ways, outermost first, then schoolbook");
  add("--primes", "P,...", "the helper primes that products go through");

  app.option_defaults()->group("The product");
  add("--small", "B", "the right operand's coefficients lie in [-B, B]");
  add("--matrix", "RxC", "R rows and C columns times a vector; 1xC is a dot product");

  app.option_defaults()->group("The output");
  app.add_flag("--compare")->description("rank the words, reducers and methods that fit");
  app.add_flag("--all")->description("with --compare, show more than the ten best");
  app.add_flag("--scott")->description("set Scott's transcript of excesses beside our bounds");
  app.add_flag("--json")->description("for scripts");
  add("--svg", "FILE", "also draw the chart");
  app.footer("Exits with 1 for a ring that cannot work, and with 2 for any other error.");
}

/// In decimal, or after 0x or 0b.
inline std::uint64_t number(std::string_view what, std::string_view text, std::uint64_t least = 0,
                            std::uint64_t most = ~std::uint64_t{0}) {
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : 10;
  const char* end = text.data() + text.size();
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data() + (base == 10 ? 0 : 2), end, value, base);
  if (error != std::errc{} || stop != end || value < least || value > most)
    throw UsageError(
        fmt::format("{} needs a whole number from {} to {}, but got '{}'", what, least, most, text));
  return value;
}

inline std::pair<std::string_view, std::string_view> halves(std::string_view flag, std::string_view text,
                                                            char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos)
    throw UsageError(
        fmt::format("{} needs two numbers with '{}' between, but got '{}'", flag, separator, text));
  return {text.substr(0, at), text.substr(at + 1)};
}

inline std::int64_t signed_number(std::string_view what, std::string_view text) {
  const bool negative = text.starts_with('-');
  const auto size = static_cast<std::int64_t>(number(what, text.substr(negative ? 1 : 0), 0, INT64_MAX));
  return negative ? -size : size;
}

inline std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t at = list.find(','); at != std::string_view::npos; at = list.find(',')) {
    items.push_back(list.substr(0, at));
    list.remove_prefix(at + 1);
  }
  items.push_back(list);
  return items;
}

inline Setting trinomial_setting(std::string_view flag, std::string_view value) {
  const std::vector<std::string_view> items = items_of(value);
  if (items.size() != 3)
    throw UsageError(fmt::format("{} needs three numbers, K,A,B, but got '{}'", flag, value));
  const Quotient quotient{.constant = signed_number(flag, items[2]),
                          .is_trinomial = true,
                          .middle = signed_number(flag, items[1]),
                          .power = number(flag, items[0])};
  return {OptionKind::quotient, "",
          fmt::format("Trinomial<{}, {}, {}>", literal(quotient.power), quotient.middle, quotient.constant),
          [quotient](RingSpec& ring) { ring.quotient = quotient; }};
}

inline Setting split_setting(std::string_view flag, std::string_view value) {
  Splits splits;
  std::string ways;
  for (const std::string_view item : items_of(value)) {
    splits.append(static_cast<int>(number(flag, item, 2, 4)));
    if (splits.parts() > max_named_parts)
      throw UsageError(fmt::format("{} makes more than {} parts", flag, max_named_parts));
    ways += fmt::format("{}{}", ways.empty() ? "" : ", ", splits.ways[splits.count - 1]);
  }
  return {OptionKind::method, "", fmt::format("method::Split<{}>", ways), [splits](RingSpec& ring) {
            ring.method = Method::split;
            ring.splits = splits;
          }};
}

inline Setting primes_setting(std::string_view flag, std::string_view value) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view item : items_of(value)) numbers.push_back(number(flag, item));
  const auto primes = std::make_shared<const PrimeList>(list_of_primes(numbers));
  if (primes->count == 0)
    throw UsageError(
        fmt::format("{} needs one to five different odd primes below 2^62, but got '{}'", flag, value));
  return {OptionKind::primes, "", fmt::format("Primes<{}>", fmt::join(numbers, ", ")),
          [primes](RingSpec& ring) { ring.primes = primes.get(); }};
}

/// The Ring option that a flag stands for.
inline Setting parse_setting(std::string_view flag, std::string_view value) {
  if (flag == "--cyclic") return setting<ntt::Cyclic>("", "Cyclic");
  if (flag == "--wiped") return setting<ntt::Wiped>("", "Wiped");
  if (flag == "--trinomial") return trinomial_setting(flag, value);
  if (flag == "--split") return split_setting(flag, value);
  if (flag == "--primes") return primes_setting(flag, value);
  if (flag == "--merge") {
    const auto layers = static_cast<int>(number(flag, value, 1, 64));
    return {OptionKind::merging, "", fmt::format("Merge<{}>", layers),
            [layers](RingSpec& ring) { ring.merge = layers; }};
  }
  if (flag == "--root") {
    const std::uint64_t root = number(flag, value);
    return {OptionKind::root, "", fmt::format("Root<{}>", literal(root)), [root](RingSpec& ring) {
              ring.root_named = true;
              ring.root = root;
            }};
  }
  if (flag == "--layers") {
    const auto layers = static_cast<int>(number(flag, value, 0, 64));
    return {OptionKind::layers, "", fmt::format("Layers<{}>", layers),
            [layers](RingSpec& ring) { ring.layers = layers; }};
  }
  if (flag == "--reduce-at") {
    const auto masks = halves(flag, value, ',');
    const std::uint64_t forward = number(flag, masks.first);
    const std::uint64_t inverse = number(flag, masks.second);
    return {OptionKind::reductions, "", fmt::format("ReduceAt<{:#b}, {:#b}>", forward, inverse),
            [forward, inverse](RingSpec& ring) {
              ring.policy = Policy::fixed;
              ring.reduce_at[0] = forward;
              ring.reduce_at[1] = inverse;
            }};
  }
  const std::vector<Setting>& choices = named_settings().at(flag);
  for (const Setting& choice : choices) {
    if (choice.value == value) return choice;
  }
  throw UsageError(fmt::format("{} has no '{}'; it takes one of: {}", flag, value, values_of(choices)));
}

/// From the options that CLI11 has read.
inline Command command_of(const CLI::App& app) {
  if (app.count("N") == 0) throw UsageError("give a modulus Q and a degree N");
  Command command;
  Question& question = command.question;
  for (const CLI::Option* option : app.parse_order()) {
    const std::string flag = option->get_name(), value = option->as<std::string>();
    if (flag == "Q") {
      question.wraps = value == "2^64" || value == "18446744073709551616" || value == "0x10000000000000000";
      if (!question.wraps) question.q = number(flag, value);
    } else if (flag == "N") {
      question.n = number(flag, value);
    } else if (value.empty()) {
      throw UsageError(fmt::format("{} needs a value", flag));
    } else if (flag == "--json") {
      command.json = true;
    } else if (flag == "--compare") {
      command.compare = true;
    } else if (flag == "--all") {
      command.all = true;
    } else if (flag == "--scott") {
      command.scott = true;
    } else if (flag == "--svg") {
      command.svg = value;
    } else if (flag == "--small") {
      question.small = number(flag, value, 1);
    } else if (flag == "--matrix") {
      const auto shape = halves(flag, value, 'x');
      question.rows = static_cast<int>(number(flag, shape.first, 1, 1024));
      question.columns = static_cast<int>(number(flag, shape.second, 1, 1024));
    } else if (!question.add(parse_setting(flag, value))) {
      throw UsageError(fmt::format("{} makes two options of one kind; keep one of them", flag));
    }
  }
  if (command.all && !command.compare) throw UsageError("--all needs --compare");
  if (command.scott && command.compare)
    throw UsageError("--scott and --compare are two outputs; keep one of them");
  return command;
}

}  // namespace explain
