// A request to the planner. Each option means what its tag means to the compiler.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <ntt/simd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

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
        setting<arch::Mips64>("mips64", "arch::Mips64"), setting<arch::Neon>("neon", "arch::Neon"),
        setting<arch::Simd>("simd", "arch::Simd"), setting<arch::CortexM4>("cortexm4", "arch::CortexM4")}},
      {"--method",
       {setting<method::Ntt>("ntt", "method::Ntt"), setting<method::Good>("good", "method::Good"),
        setting<method::Toom>("toom", "method::Toom"),
        setting<method::Karatsuba>("karatsuba", "method::Karatsuba"),
        setting<method::Schoolbook>("schoolbook", "method::Schoolbook")}}};
  return all;
}

inline std::string values_of(const std::vector<Setting>& settings) {
  std::string text;
  for (const Setting& choice : settings) text += (text.empty() ? "" : " ") + choice.value;
  return text;
}

inline std::string literal(std::uint64_t x) { return fmt::format("{}{}", x, x >> 63 != 0 ? "U" : ""); }

/// A ring as its user would write it, and a product in it.
struct Question {
  std::uint64_t q = 0;
  bool wraps = false;  ///< the modulus is 2^64, and q reads 0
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
  [[nodiscard]] ProductSpec product() const {
    return {rows, columns, {}, small == 0 ? Operand{} : small_operand(q, small)};
  }

  /// Unless it has an option of that kind already.
  bool add(const Setting& chosen) { return settings.emplace(chosen.kind, chosen).second; }

  [[nodiscard]] std::string using_line() const {
    std::string line = wraps ? fmt::format("using R = ntt::WrappingRing<{}", n)
                             : fmt::format("using R = ntt::Ring<{}, {}", literal(q), n);
    for (const auto& [kind, chosen] : settings) line += ", ntt::" + chosen.tag;
    return line + ">;";
  }
};

}  // namespace explain
