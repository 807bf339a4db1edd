// What the planner says to a question: a plan or a refusal, the other choices, and primes that would do.
#pragma once

#include <algorithm>
#include <cmath>

#include "question.hpp"

namespace explain {

inline std::string decimal(Int x) {
  const std::string digit = std::to_string(static_cast<int>(x % 10));
  return x < 10 ? digit : decimal(x / 10) + digit;
}

inline double bits_of(Int x) {
  return std::log2(std::ldexp(static_cast<double>(static_cast<std::uint64_t>(x >> 64)), 64) +
                   static_cast<double>(static_cast<std::uint64_t>(x)));
}

inline std::string modulus_of(const Question& question) {
  return question.wraps ? "2^64" : std::to_string(question.q);
}

inline std::string name_of(WordType word) {
  return word.is_float ? "double" : fmt::format("{}int{}", word.is_signed ? "" : "u", word.bits);
}

/// The ring on the best back end that this build holds for the product, as Engine::best_of picks it.
inline RingSpec best_ring(const Question& question) {
  RingSpec best = question.ring();
  if (question.n < tuning::shortest_ring_to_widen) return best;
  Cost least = plan_product(best, question.product()).cost;
  for (const Backend& backend : question.backends()) {
    if (backend.model == best.arch || !backend.may_gain(question.q)) continue;
    RingSpec wider = best;
    wider.arch = backend.model;
    const Plan plan = plan_product(wider, question.product());
    if (plan.error.refused() || plan.single || plan.cost >= least) continue;
    best = wider;
    least = plan.cost;
  }
  return best;
}

/// Refuses what `ntt::supported` refuses: a ring that names no back end has to work on the scalar one too.
inline Plan plan_for(const Question& question) {
  if (const PlanError error = check_size(question.q, question.wraps, question.n); error.refused())
    return {{}, error};
  const RingSpec ring = question.ring();
  RingSpec portable = ring;
  if (!ring.arch_named) portable.arch = &arch_model<ScalarArch>;
  for (const RingSpec& asked : {ring, portable}) {
    PlanError error = check_options_fit(asked);
    if (!error.refused()) error = plan_product(asked, {}).error;
    if (!error.refused() && has_transform(asked)) error = plan_spectrum(asked).error;
    if (error.refused()) return {{}, error};
  }
  if (outgrows_named_primes(ring, question.product())) return {{}, {ErrorCode::primes}};
  return plan_product(best_ring(question), question.product());
}

inline std::string reason(const Question& question, const PlanError& error) {
  const Overflow& overflow = error.overflow;
  switch (error.code) {
    case ErrorCode::modulus: return "the modulus must be at least 2";
    case ErrorCode::degree: return "the degree must be at least 1 and at most 2^24";
    case ErrorCode::trinomial:
      return fmt::format("the middle term's power {} must be above 0 and below the degree", error.found);
    case ErrorCode::merge: return fmt::format("a transform has at most {} passes", max_passes);
    case ErrorCode::split: return "the splits make more parts than there are coefficients";
    case ErrorCode::primes:
      return fmt::format("this product reaches {} over the integers, and the primes determine only {}",
                         decimal(integer_bound(question.q, question.ring().n, question.product()).size()),
                         decimal(reach_of(*question.ring().primes)));
    case ErrorCode::primes_unfit:
      return "these primes give no transform for this ring with its other options";
    case ErrorCode::no_transform:
      return "Root and ReduceAt need a ring with a transform, and this one has none";
    case ErrorCode::root_order:
      return fmt::format("the root {} must be below {} and have order {}", error.found, question.q,
                         error.wanted);
    case ErrorCode::root_not_principal:
      return fmt::format("no power of the root {} is -1 modulo {}, so its transform has no inverse",
                         error.found, question.q);
    case ErrorCode::method: return "this method does not work with this quotient, modulus or length";
    case ErrorCode::composite_modulus:
      return fmt::format("KRed and Fermat need a prime modulus, and {} is composite", modulus_of(question));
    case ErrorCode::layers:
      return fmt::format(
          "{} layers are named, but the ring splits through {} at most, and ReduceAt needs all", error.found,
          error.wanted);
    case ErrorCode::word:
      return fmt::format("a word of {} bits is too narrow for this product modulo {}", error.found,
                         modulus_of(question));
    case ErrorCode::lost_bits:
      return fmt::format("the word is too narrow for this method: {} bits are left, and {} needed",
                         error.found, error.wanted);
    case ErrorCode::overflow:
      return fmt::format("overflow in the {} transform: layer {} reaches {}, and the limit is {}",
                         overflow.inverse ? "inverse" : "forward", overflow.layer, decimal(overflow.bound),
                         decimal(overflow.limit));
    default: return "this reducer does not work with this modulus, word or processor";
  }
}

/// The nearest prime on each side that has a transform of this degree and takes these options, a Root aside.
/// Where options rule out the first few on one side, the search moves on by factors of two.
inline std::vector<std::uint64_t> nearest_primes(Question question) {
  std::vector<std::uint64_t> primes;
  if (!is_power_of_two(question.n) || question.n > degree_limit) return primes;
  if (question.ring().quotient.is_trinomial) return primes;
  question.settings.erase(OptionKind::root);
  const std::uint64_t q = std::exchange(question.wraps, false) ? lazy_limit : smaller(question.q, lazy_limit);
  const std::uint64_t complete = question.n * (question.ring().quotient == cyclic ? 1 : 2);
  const auto takes = [&](std::uint64_t p) {
    question.q = p;
    if (p != 0 && !plan_for(question).error.refused()) primes.push_back(p);
    return !primes.empty() && primes.back() == p;
  };
  const auto search = [&](bool down, std::uint64_t step) {
    for (std::uint64_t from = larger<std::uint64_t>(q, 2); from >= 2 && from <= lazy_limit;
         from = down ? from / 2 : from * 2) {
      std::uint64_t p = from;
      for (int tries = 0; tries < 8 && p != 0; ++tries) {
        p = down ? previous_prime(p, step) : next_prime(p + 1, step, lazy_limit);
        if (takes(p)) return;
      }
    }
  };
  for (std::uint64_t block = 1; block <= 8 && primes.empty(); block *= 2) {
    for (const bool down : {true, false}) search(down, larger<std::uint64_t>(complete / block, 2));
  }
  if (primes.empty()) takes(65537);  // the only one for Fermat
  return primes;
}

struct Candidate {
  Question question;
  Plan plan;
};

/// The question itself, and each way to name the word and the reducer or method that it leaves open.
/// The cheapest by the planner's estimate comes first.
inline std::vector<Candidate> ranked_choices(const Question& question) {
  std::vector<Candidate> ranked{{question, plan_for(question)}};
  const auto consider = [&](std::initializer_list<Setting> settings) {
    Question variant = question;
    for (const Setting& chosen : settings) {
      if (!variant.add(chosen) && variant.settings.at(chosen.kind).tag != chosen.tag) return;
    }
    const Plan plan = plan_for(variant);
    if (plan.error.refused() || variant.settings.size() == question.settings.size()) return;
    const auto dearer = [&](const Candidate& other) { return other.plan.cost > plan.cost; };
    ranked.insert(std::find_if(ranked.begin(), ranked.end(), dearer), {variant, plan});
  };
  const std::vector<Setting>& methods = named_settings().at("--method");
  for (const Setting& word : named_settings().at("--word")) {
    for (const Setting& reducer : named_settings().at("--reducer")) consider({word, reducer});
    if (question.ring().asks_for_transform() || word.value.starts_with('u')) continue;  // Toom's words wrap
    for (const Setting& toom : std::span(methods).subspan(1)) consider({word, toom});
  }
  return ranked;
}

}  // namespace explain
