// Scott's transcript of excesses ("A note on the implementation of the Number Theoretic Transform", sections
// 2 and 3.3), beside the planner's bounds. A value with excess E lies in [0, E q).
#pragma once

#include <bit>

#include "command.hpp"
#include "json.hpp"

namespace explain {

struct Excesses {
  /// Of an input, and of any product: his Montgomery reduction is partial.
  static constexpr std::uint64_t reduced = 2;

  struct Layer {
    std::uint64_t excess = 0, reductions = 0;
  };

  int word_bits = 0;
  std::uint64_t limit = 0;  ///< the largest excess that his signed word holds
  std::uint64_t l = 1;      ///< his L
  std::vector<Layer> forward, inverse;

  [[nodiscard]] bool fits() const { return forward.back().excess <= limit; }
};

/// Runs his listings 1.9 and 1.11 on the excesses themselves. We read the latter's L/2*m as L/(2m).
inline Excesses scotts_transcript(std::uint64_t q, std::size_t n, int word_bits) {
  Excesses transcript{word_bits, ((std::uint64_t{1} << (word_bits - 1)) - 1) / q, 1, {}, {}};
  while (2 * (n / transcript.l) > transcript.limit && transcript.l < n / 2) transcript.l *= 2;

  std::vector<std::uint64_t> x(n, Excesses::reduced);
  for (std::size_t t = n / 2; t > 0; t /= 2) {
    for (std::size_t k = 0; k < n; k += 2 * t) {
      for (std::size_t j = k; j < k + t; ++j) x[j + t] = x[j] += Excesses::reduced;
    }
    transcript.forward.push_back({std::ranges::max(x)});
  }

  x.assign(n, Excesses::reduced);
  for (std::size_t t = 1, m = n / 2; m > 0; t *= 2, m /= 2) {
    Excesses::Layer& layer = transcript.inverse.emplace_back();
    for (std::size_t k = 0; k < n; k += 2 * t) {
      for (std::size_t j = k; j < k + t; ++j) {
        if (j < k + transcript.l / (2 * m)) {
          x[j] = x[j + t] = Excesses::reduced;
          layer.reductions += 2;
        }
        x[j] += std::exchange(x[j + t], Excesses::reduced);
      }
    }
    layer.excess = std::ranges::max(x);
  }
  return transcript;
}

/// The question, with his choices for the options that it leaves open.
inline Question in_scotts_setting(Question question) {
  const std::uint64_t q = question.q, n = question.n;
  if (n < 2 || n > degree_limit || q < 2 || q >= lazy_limit || question.ring().quotient != negacyclic ||
      !has_transform({q, static_cast<int>(n)}) || (q - 1) % (2 * n) != 0) {
    throw UsageError(
        "--scott needs the ring modulo x^N + 1, N a power of two from 2 to 2^24, and a prime Q = 1 mod 2N "
        "below 2^62");
  }
  if (question.small != 0 || question.rows * question.columns != 1)
    throw UsageError("--scott shows one transform each way, so it takes no --small or --matrix");
  question.add(parse_setting("--word", q >> 26 == 0 ? "uint32" : "uint64"));
  question.add(parse_setting("--reducer", "montgomery"));
  question.add(parse_setting("--arch", "scalar"));
  question.add(parse_setting("--layers", std::to_string(std::countr_zero(n))));
  return question;
}

struct SideBySide {
  struct Row {
    Excesses::Layer his;
    Bar ours;
    double our_excess;
  };

  Excesses transcript;
  std::vector<Row> rows;
};

inline SideBySide side_by_side(const Question& question, const Plan& plan) {
  if (plan.method != Method::ntt || plan.lifted || plan.factors.block != 1)
    throw UsageError("--scott needs options that run every layer of the transform modulo Q");
  SideBySide both{scotts_transcript(question.q, question.n, plan.vec.word.bits), {}};
  for (const Bar& bar : chart_of(question.ring(), plan).bars) {
    if (bar.layer < 0) continue;
    const auto& layers = bar.stage == "forward" ? both.transcript.forward : both.transcript.inverse;
    both.rows.push_back({layers.at(static_cast<std::size_t>(bar.layer)), bar,
                         std::exp2(bits_of(bar.size) - bits_of(question.q))});
  }
  return both;
}

inline std::string excesses_as_text(const Question& question, const Plan& plan) {
  const auto [transcript, rows] = side_by_side(question, plan);
  std::string text = line("ring", ring_name(question));
  text += line("Scott",
               fmt::format("values lie in [0, excess * q); a signed word of {} bits holds an excess of {}",
                           transcript.word_bits, transcript.limit));
  text += line("", transcript.fits() ? fmt::format("his method fits, with L = {}", transcript.l)
                                     : "his forward transform OVERFLOWS: it never reduces");
  text += line("ours", "the largest magnitude in the layer, over q") + '\n';
  const auto add = [&](const auto&... cells) {
    text += fmt::format("{:<11} {:>10} {:>10} {:>12} {:>10}\n", cells...);
  };
  add("layer", "his excess", "reductions", "ours", "reductions");
  for (const auto& [his, ours, our_excess] : rows)
    add(ours.label(), his.excess, his.reductions, fmt::format("{:.2f}", our_excess), ours.reductions);
  return fmt::format("{}\n{}\n", text, question.using_line());
}

inline std::string excesses_as_json(const Question& question, const Plan& plan) {
  const auto [transcript, rows] = side_by_side(question, plan);
  const std::string layers = json_list(rows, [](const SideBySide::Row& row) {
    return fmt::format(
        R"({{"stage": "{}", "layer": {}, "excess": {}, "reductions": {}, "our_excess": {:.2f}, "our_reductions": {}}})",
        row.ours.stage, row.ours.layer, row.his.excess, row.his.reductions, row.our_excess,
        row.ours.reductions);
  });
  return fmt::format(R"({{"using": "{}", "word_bits": {}, "limit": {}, "fits": {}, "L": {}, "layers": {}}})",
                     question.using_line(), transcript.word_bits, transcript.limit, transcript.fits(),
                     transcript.l, layers);
}

}  // namespace explain
