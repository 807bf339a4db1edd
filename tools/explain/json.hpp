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

inline std::string method_as_json(const RingSpec& ring, const Plan& plan) {
  if (plan.method != Method::ntt) {
    const ToomPlan& toom = plan.toom;
    std::vector<std::uint64_t> ways(static_cast<std::size_t>(toom.levels()));
    for (std::size_t i = 0; i < ways.size(); ++i)
      ways[i] = static_cast<std::uint64_t>(toom.ways(static_cast<int>(i)));
    return fmt::format(
        R"("ladder": {{"ways": [{}], "leaf": {}, "lost_bits": {}, "result_bits": {}, "digit_bits": {}}})",
        joined(ways, ", "), toom.leaf, toom.lost_bits(), result_bits(ring, plan), toom.digit_bits);
  }
  const Factorization& factors = plan.factors;
  const IntegerBound bound = integer_bound(ring.q, ring.n, plan.product);
  return fmt::format(
      R"("transform": {{"length": {}, "cyclic": {}, "radix_2": {}, "radix_3": {}, "block": {}, "primes": [{}], )"
      R"("good": {}}}, )"
      R"("lift": {})",
      plan.length(), factors.is_cyclic(), factors.radix2_layers, factors.radix3_layers, factors.block,
      joined(primes_of(plan), ", "), plan.good,
      plan.lifted
          ? fmt::format(R"({{"terms": {}, "left": {}, "right": {}}})", bound.terms, bound.left, bound.right)
          : "null");
}

inline std::string plan_as_json(const Question& question, const Plan& plan) {
  const RingSpec ring = best_ring(question);
  const PlanSummary summary = summarize(plan);
  const auto direction = [](const PlanSummary::Direction& stats) {
    return fmt::format(R"({{"peak": {}, "reductions": {}}})", stats.peak, stats.reductions);
  };
  const Chart chart = chart_of(ring, plan);
  const std::string bars = json_list(chart.bars, [](const Bar& bar) {
    return fmt::format(R"({{"stage": "{}", "layer": {}, "size": {}, "reductions": {}}})", bar.stage,
                       bar.layer < 0 ? "null" : std::to_string(bar.layer), decimal(bar.size), bar.reductions);
  });
  const std::uint64_t root = root_or_zero(ring);
  return fmt::format(
      R"({{"supported": true, "using": "{}", "root": {}, "arch": "{}", "method": "{}", "word": "{}", )"
      R"("word_bits": {}, "width": {}, "reducer": "{}", "cost": {}, "scratch_bytes": {}, "forward": {}, )"
      R"("inverse": {}, {}, "limit": {}, "chart": {}}})",
      question.using_line(), root == 0 ? "null" : std::to_string(root), ring.arch->name, summary.method,
      name_of(plan.vec.word), summary.word_bits, plan.vec.width, summary.reducer, plan.cost / instruction,
      summary.scratch_bytes, direction(summary.forward), direction(summary.inverse),
      method_as_json(ring, plan), decimal(chart.limit), bars);
}

inline std::string refusal_as_json(const Question& question, const PlanError& error) {
  return fmt::format(R"({{"supported": false, "reason": "{}", "nearest_primes": [{}]}})",
                     reason(question, error), joined(nearest_primes(question), ", "));
}

inline std::string ranking_as_json(const std::vector<Candidate>& ranked) {
  return json_list(ranked,
                   [](const Candidate& choice) { return plan_as_json(choice.question, choice.plan); });
}

}  // namespace explain
