// An answer, for scripts. No string in it needs escaping.
#pragma once

#include "text.hpp"

namespace explain {

template <class Items, class Writer>
std::string json_list(const Items& items, Writer write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + write(item);
  return fmt::format("[{}]", text);
}

inline std::string method_as_json(const Request& request, const Product& plan) {
  if (plan.method != Method::ntt) {
    const Ladder& ladder = plan.ladder;
    std::vector<std::uint64_t> ways(static_cast<std::size_t>(ladder.rungs()));
    for (std::size_t i = 0; i < ways.size(); ++i)
      ways[i] = static_cast<std::uint64_t>(ladder.ways(static_cast<int>(i)));
    return fmt::format(
        R"("ladder": {{"ways": [{}], "leaf": {}, "lost_bits": {}, "result_bits": {}, "digit_bits": {}}})",
        joined(ways, ", "), ladder.leaf, ladder.lost_bits(), ladder.result_bits, ladder.digit_bits);
  }
  const Geometry& geometry = plan.geometry;
  const IntegerBound bound = integer_bound(request.q, request.n, plan.job);
  return fmt::format(
      R"("transform": {{"length": {}, "cyclic": {}, "radix_2": {}, "radix_3": {}, "block": {}, "primes": [{}]}}, )"
      R"("lift": {})",
      geometry.length(), geometry.cyclic, geometry.twos, geometry.threes, geometry.block,
      joined(primes_of(plan), ", "),
      plan.lifted
          ? fmt::format(R"({{"terms": {}, "left": {}, "right": {}}})", bound.terms, bound.left, bound.right)
          : "null");
}

inline std::string plan_as_json(const Question& question, const Product& plan) {
  const Request request = question.request();
  const PlanSummary summary = summarize(plan);
  const auto direction = [](const PlanSummary::Direction& tally) {
    return fmt::format(R"({{"peak": {}, "reductions": {}}})", tally.peak, tally.reductions);
  };
  const Chart chart = chart_of(plan);
  const std::string bars = json_list(chart.bars, [](const Bar& bar) {
    return fmt::format(R"({{"stage": "{}", "layer": {}, "size": {}, "reductions": {}}})", bar.stage,
                       bar.layer < 0 ? "null" : std::to_string(bar.layer), decimal(bar.size), bar.reductions);
  });
  const std::uint64_t root = standard_root(request);
  return fmt::format(
      R"({{"supported": true, "using": "{}", "root": {}, "arch": "{}", "method": "{}", "word": "{}", )"
      R"("word_bits": {}, "width": {}, "reducer": "{}", "cost": {}, "scratch_bytes": {}, "forward": {}, )"
      R"("inverse": {}, {}, "limit": {}, "chart": {}}})",
      question.using_line(), root == 0 ? "null" : std::to_string(root), request.arch->name, summary.method,
      name_of(plan.lane.word), summary.word_bits, plan.lane.width, summary.reducer, plan.cost / instruction,
      summary.scratch_bytes, direction(summary.forward), direction(summary.inverse),
      method_as_json(request, plan), decimal(chart.limit), bars);
}

inline std::string refusal_as_json(const Question& question, const Refusal& refusal) {
  return fmt::format(R"({{"supported": false, "reason": "{}", "nearest_primes": [{}]}})",
                     reason(question, refusal), joined(nearest_primes(question), ", "));
}

inline std::string ranking_as_json(const std::vector<Candidate>& ranked) {
  return json_list(ranked,
                   [](const Candidate& choice) { return plan_as_json(choice.question, choice.plan); });
}

}  // namespace explain
