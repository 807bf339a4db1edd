// The command line, as a request to the planner. Each option means what its tag means to the compiler.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <functional>
#include <map>
#include <ntt/ntt.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/command_line.hpp"

namespace explain {

using namespace ntt::detail;

using UsageError = std::invalid_argument;

struct Backend {
  const ArchModel* model;
  bool (*may_gain)(std::uint64_t q);
};

/// Those of a list that this build holds, from the baseline up.
template <class First, class... Rest>
std::vector<Backend> backends_of(ArchList<First, Rest...> list) {
  std::vector<Backend> backends;
  constexpr bool is_baseline = std::is_same_v<First, decltype(baseline_of(list))>;
  if constexpr (!is_baseline) backends = backends_of(ArchList<Rest...>{});
  if (is_baseline || First::built) backends.push_back({&arch_model<First>, &First::may_gain});
  return backends;
}

/// One option of a Ring.
struct Setting {
  OptionKind kind;
  std::string value;  ///< on the command line
  std::string tag;    ///< in C++, after ntt::
  std::function<void(RingSpec&)> apply;
  std::vector<Backend> backends = {};  ///< where it names a processor
};

template <class Tag>
Setting setting(const char* value, const char* tag) {
  Setting result{Option<Tag>::kind, value, tag, &Option<Tag>::apply};
  if constexpr (Option<Tag>::kind == OptionKind::processor)
    result.backends = backends_of(typename Option<Tag>::Arches{});
  return result;
}

/// The options that take a name, by their flags.
inline const std::map<std::string_view, std::vector<Setting>>& named_settings() {
  using namespace ntt;
  using CT = CooleyTukey;
  using GS = GentlemanSande;
  static const std::map<std::string_view, std::vector<Setting>> all{
      {"--word",
       {setting<Word<std::int16_t>>("int16", "Word<std::int16_t>"),
        setting<Word<std::uint16_t>>("uint16", "Word<std::uint16_t>"),
        setting<Word<std::int32_t>>("int32", "Word<std::int32_t>"),
        setting<Word<std::uint32_t>>("uint32", "Word<std::uint32_t>"),
        setting<Word<std::int64_t>>("int64", "Word<std::int64_t>"),
        setting<Word<std::uint64_t>>("uint64", "Word<std::uint64_t>")}},
      {"--reducer",
       {setting<reduce::Montgomery>("montgomery", "reduce::Montgomery"),
        setting<reduce::Barrett>("barrett", "reduce::Barrett"),
        setting<reduce::Shoup>("shoup", "reduce::Shoup"),
        setting<reduce::Plantard>("plantard", "reduce::Plantard"),
        setting<reduce::KRed>("kred", "reduce::KRed"), setting<reduce::Fermat>("fermat", "reduce::Fermat"),
        setting<reduce::Naive>("naive", "reduce::Naive")}},
      {"--butterflies",
       {setting<Butterflies<CT, GS>>("ct,gs", "Butterflies<ntt::CooleyTukey, ntt::GentlemanSande>"),
        setting<Butterflies<CT, CT>>("ct,ct", "Butterflies<ntt::CooleyTukey, ntt::CooleyTukey>"),
        setting<Butterflies<GS, GS>>("gs,gs", "Butterflies<ntt::GentlemanSande, ntt::GentlemanSande>"),
        setting<Butterflies<GS, CT>>("gs,ct", "Butterflies<ntt::GentlemanSande, ntt::CooleyTukey>")}},
      {"--reductions", {setting<Lazy>("lazy", "Lazy"), setting<Eager>("eager", "Eager")}},
      {"--arch",
       {setting<arch::Scalar>("scalar", "arch::Scalar"), setting<arch::Avx2>("avx2", "arch::Avx2"),
        setting<arch::Avx512>("avx512", "arch::Avx512"), setting<arch::Swar>("swar", "arch::Swar"),
        setting<arch::Mips64>("mips64", "arch::Mips64"), setting<arch::Simd>("simd", "arch::Simd"),
        setting<arch::CortexM4>("cortexm4", "arch::CortexM4")}},
      {"--method",
       {setting<method::Ntt>("ntt", "method::Ntt"), setting<method::Toom>("toom", "method::Toom"),
        setting<method::Karatsuba>("karatsuba", "method::Karatsuba"),
        setting<method::Schoolbook>("schoolbook", "method::Schoolbook")}}};
  return all;
}

inline std::string values_of(const std::vector<Setting>& settings) {
  std::string text;
  for (const Setting& choice : settings) text += (text.empty() ? "" : " ") + choice.value;
  return text;
}

/// A ring as its user would write it, and a product in it.
struct Question {
  std::uint64_t q = 0;
  std::uint64_t n = 0;
  std::map<OptionKind, Setting> settings;
  int rows = 1;
  int columns = 1;
  std::uint64_t small = 0;  ///< the bound on the right operand, or 0

  [[nodiscard]] std::vector<Backend> backends() const {
    const auto named = settings.find(OptionKind::processor);
    return named != settings.end() ? named->second.backends : backends_of(DefaultArches{});
  }

  /// On the baseline.
  [[nodiscard]] RingSpec ring() const {
    RingSpec asked{
        {.q = q, .n = static_cast<int>(n)}, backends().front().model, false, DefaultReducers::reducers};
    for (const auto& [kind, chosen] : settings) chosen.apply(asked);
    return asked;
  }
  [[nodiscard]] ProductSpec product() const { return {rows, columns, {}, {smaller(small, q / 2)}}; }

  /// Unless it has an option of that kind already.
  bool add(const Setting& chosen) { return settings.emplace(chosen.kind, chosen).second; }

  [[nodiscard]] std::string using_line() const {
    std::string line = fmt::format("using R = ntt::Ring<{}{}, {}", q, q >> 63 != 0 ? "U" : "", n);
    for (const auto& [kind, chosen] : settings) line += ", ntt::" + chosen.tag;
    return line + ">;";
  }
};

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
  app.add_option("Q", "the modulus");
  app.add_option("N", "the degree");

  app.option_defaults()->group("The ring");
  app.add_flag("--cyclic")->description("modulo x^N - 1");
  for (const auto& [flag, settings] : named_settings())
    add(std::string(flag), "X", "one of: " + values_of(settings));
  add("--reduce-at", "F,I", "masks of the forward and inverse layers to reduce before, as in 0,0b101010");
  add("--root", "R", "the root of unity of the standard transform");
  add("--layers", "K", "how many layers a product splits through");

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

/// The Ring option that a flag stands for.
inline Setting parse_setting(std::string_view flag, std::string_view value) {
  if (flag == "--cyclic") return setting<ntt::Cyclic>("", "Cyclic");
  if (flag == "--root") {
    const std::uint64_t root = number(flag, value);
    return {OptionKind::root, "", fmt::format("Root<{}>", root), [root](RingSpec& ring) {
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
      question.q = number(flag, value);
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
