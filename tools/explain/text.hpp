// An answer, for people.
#pragma once

#include "chart.hpp"

namespace explain {

/// Such as " - 3x^2". It is empty for a coefficient of 0.
inline std::string term(std::int64_t coefficient, std::uint64_t power) {
  if (coefficient == 0) return "";
  const std::int64_t size = coefficient < 0 ? -coefficient : coefficient;
  const std::string x = power == 0 ? "" : power == 1 ? "x" : fmt::format("x^{}", power);
  return fmt::format(" {} {}{}", coefficient < 0 ? '-' : '+',
                     size == 1 && power != 0 ? "" : std::to_string(size), x);
}

inline std::string ring_name(const Question& question) {
  const Quotient quotient = question.ring().quotient;
  return fmt::format("Z_{}[x]/(x^{}{}{})", modulus_of(question), question.n,
                     term(quotient.middle, quotient.power), term(quotient.constant, 0));
}

inline std::string method_of(const Plan& plan) { return name_of(plan.good ? Method::good : plan.method); }

inline std::string splitting(const Plan& plan) {
  const Factorization& factors = plan.factors;
  std::string text = fmt::format("x^{}", plan.length());
  if (factors.leading_layers() > 0) text += term(-1, static_cast<std::uint64_t>(plan.length() / 2));
  text += factors.is_cyclic() ? " - 1" : " + 1";
  if (plan.good) text += fmt::format(" is permuted into 3 streams of {}, and each", factors.length());
  text += factors.leading_layers() > 0 ? " splits in two, and then through " : " splits through ";
  if (factors.radix3_layers > 0) text += fmt::format("{} layers of radix 3 and ", factors.radix3_layers);
  return text + fmt::format("{} layers of radix 2 into blocks of {}", factors.radix2_layers, factors.block);
}

/// The layers of each pass of the forward transform.
inline std::string passes_of(const RingSpec& ring, const Plan& plan) {
  const PassShapes passes = split_into_passes(plan.factors, plan.vec, ring.merge);
  std::string text;
  for (const PassShape& shape : std::span(passes.shape, static_cast<std::size_t>(passes.count)))
    text += fmt::format("{}{}", text.empty() ? "" : " + ", shape.layers);
  const int exchanges = plan.factors.exchanges(plan.vec.width);
  return text + (exchanges == 0 ? " layers" : fmt::format(" layers, and {} within registers", exchanges));
}

inline std::span<const std::uint64_t> primes_of(const Plan& plan) {
  return {plan.primes.prime, static_cast<std::size_t>(plan.primes.count)};
}

inline std::string joined(std::span<const std::uint64_t> numbers, const char* separator) {
  std::string text;
  for (const std::uint64_t x : numbers) text += fmt::format("{}{}", text.empty() ? "" : separator, x);
  return text;
}

/// As Ring::root() gives it; 0 for a ring with no transform.
inline std::uint64_t root_or_zero(const RingSpec& ring) {
  return has_transform(ring) ? standard_root(ring) : 0;
}

inline std::string line(const char* topic, const std::string& text) {
  return fmt::format("{:<11} {}\n", topic, text);
}

inline std::string reducer_of(const Plan& plan) { return std::string(summarize(plan).reducer); }

inline std::string transform_lines(const RingSpec& ring, const Plan& plan) {
  const auto butterfly = [](const TransformSpec& spec) {
    return fmt::format("{}{}", spec.twisted ? "twisted " : "",
                       spec.multiplies_first() ? "Cooley-Tukey" : "Gentleman-Sande");
  };
  std::string text = line("reducer", reducer_of(plan));
  if (plan.model.reducer == &reducer_model<Naive>) text += line("", "NOT in constant time");
  text += line("transform", splitting(plan));
  text += line("passes", passes_of(ring, plan));
  text += line("butterflies", butterfly(plan.left) + " forward, " + butterfly(plan.inverse) + " back");
  text += line("reductions", fmt::format("{} forward and {} inverse, in coefficients",
                                         plan.forward_stats.reductions, plan.inverse_stats.reductions));
  if (!plan.lifted) return text;

  const IntegerBound bound = integer_bound(ring.q, ring.n, plan.product);
  double prime_bits = 0;
  for (const std::uint64_t p : primes_of(plan)) prime_bits += bits_of(p);
  text += line("lift", "to the integers, modulo " + joined(primes_of(plan), " and "));
  return text +
         line("bound",
              fmt::format("2 * {} terms * {} * {} = 2^{:.2f} is below {} = 2^{:.2f}", bound.terms, bound.left,
                          bound.right, 1 + bits_of(bound.terms) + bits_of(bound.left) + bits_of(bound.right),
                          joined(primes_of(plan), " * "), prime_bits));
}

inline std::string toom_lines(const RingSpec& ring, const Plan& plan) {
  const ToomPlan& toom = plan.toom;
  std::string levels;
  for (int level = 0; level < toom.levels(); ++level)
    levels += fmt::format("{}, ", level_name(toom.ways(level)));
  const std::string text =
      line("ladder", fmt::format("length {}: {}{} schoolbook products of {} by {}", toom.size(), levels,
                                 toom.leaves(), toom.leaf, toom.leaf));
  const IntegerBound bound = integer_bound(ring.q, ring.n, {.right = plan.product.right});
  const std::string need =
      toom.digit_bits != 0
          ? fmt::format("enough for {} products of {}-bit digits", bound.terms, toom.digit_bits)
      : divides_word(ring.q) ? fmt::format("and q needs {}", result_bits(ring, plan))
                             : fmt::format("and +-{} terms * {} * {} needs {}", bound.terms, bound.left,
                                           bound.right, result_bits(ring, plan));
  const int bits = plan.vec.word.bits;
  return text + line("bound", fmt::format("words wrap; exact divisions leave {} of {} bits, {}",
                                          bits - toom.lost_bits(), bits, need));
}

inline std::string primes_sentence(const char* start, const Question& question) {
  const std::vector<std::uint64_t> primes = nearest_primes(question);
  return primes.empty() ? "" : fmt::format("{} {}\n", start, joined(primes, " and "));
}

inline std::string plan_as_text(const Question& question, const Plan& plan) {
  const RingSpec ring = best_ring(question);
  const ProductSpec& product = plan.product;
  std::string text = line("ring", ring_name(question));
  if (const std::uint64_t root = root_or_zero(ring); root != 0) {
    const Factorization standard = standard_factorization(ring);
    text += line("root", fmt::format("{}, of order {}; the standard transform has {} layers and blocks of {}",
                                     root, standard.order(), standard.radix2_layers, standard.block));
  } else {
    text += line("root", "none: the ring has no transform of its own");
    text += primes_sentence("            nearest primes with one:", question);
  }
  const std::string right =
      product.right.bound == 0 ? "Poly<R>" : fmt::format("Small<R, {}>", product.right.bound);
  text += line("product", product.rows * product.columns == 1
                              ? "Poly<R> times " + right
                              : fmt::format("a {} by {} matrix times a vector of {}", product.rows,
                                            product.columns, right));
  text += line("method", method_of(plan));
  text += line("word", fmt::format("{}, {} at a time, on {}", name_of(plan.vec.word), plan.vec.width,
                                   ring.arch->name));
  text += plan.method == Method::ntt ? transform_lines(ring, plan) : toom_lines(ring, plan);
  text += line("cost", fmt::format("about {} instructions, and {} bytes of scratch", plan.cost / instruction,
                                   summarize(plan).scratch_bytes));
  return fmt::format("{}\n{}\n{}\n", text, chart_as_text(chart_of(ring, plan)), question.using_line());
}

inline std::string refusal_as_text(const Question& question, const PlanError& error) {
  const std::string primes = primes_sentence("Nearest primes that can:", question);
  return fmt::format(
      "{} cannot work with these options: {}.\n{}", ring_name(question), reason(question, error),
      primes.empty() ? "No prime was found that can, so change the degree or an option.\n" : primes);
}

/// Unless `all` is set, only the ten best choices, and the ring as asked.
inline std::string ranking_as_text(const Question& asked, const std::vector<Candidate>& ranked, bool all) {
  std::string text = "Ranked by the planner's estimate, not by a clock. * marks the ring as asked.\n";
  const auto row = [&](const auto&... cells) {
    text += fmt::format("{} {:>6}  {:<10} {:<6} {:<10} {:>6} {:>6} {:>10}  {}\n", cells...);
  };
  row(' ', "cost", "method", "word", "reducer", "primes", "layers", "reductions", "ring");
  std::size_t shown = 0;
  for (const auto& [question, plan] : ranked) {
    const bool as_asked = question.settings.size() == asked.settings.size();
    if (shown >= 10 && !all && !as_asked) continue;
    ++shown;
    const double cost = static_cast<double>(plan.cost) / static_cast<double>(ranked[0].plan.cost);
    row(as_asked ? '*' : ' ', fmt::format("{:.2f}", cost), method_of(plan), name_of(plan.vec.word),
        reducer_of(plan), plan.primes.count, plan.factors.layers(),
        plan.forward_stats.reductions + plan.inverse_stats.reductions,
        question.using_line() + (reducer_of(plan) == Naive::name ? "  // NOT in constant time" : ""));
  }
  if (shown < ranked.size()) text += fmt::format("--all shows {} more.\n", ranked.size() - shown);
  return text;
}

}  // namespace explain
