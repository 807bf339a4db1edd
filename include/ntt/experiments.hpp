// Looking at a ring without running it: its plan, its back end, and primes that would suit it.
#pragma once

#include <string_view>

#include "ntt/ring.hpp"

namespace ntt::detail {

/// What ntt::plan shows of the product a * b.
struct PlanSummary {
  struct Direction {
    std::uint64_t peak;        ///< the largest magnitude that a value can reach
    std::uint64_t reductions;  ///< in coefficients, for one transform modulo one prime
  };

  int word_bits;
  std::string_view reducer;
  std::string_view method;
  std::size_t scratch_bytes;
  Direction forward;
  Direction inverse;
};

}  // namespace ntt::detail

NTT_DETAIL_BEGIN

constexpr PlanSummary summarize(const Plan& plan) {
  const auto direction = [](const Stats& stats) {
    return PlanSummary::Direction{static_cast<std::uint64_t>(stats.peak),
                                  static_cast<std::uint64_t>(stats.reductions)};
  };
  return {plan.vec.word.bits,
          plan.method == Method::ntt ? plan.model.reducer->name : "none",
          name_of(plan.method),
          static_cast<std::size_t>(plan.scratch_words * plan.vec.word.bits / 8),
          direction(plan.forward_stats),
          direction(plan.inverse_stats)};
}

/// Not constexpr, so that its name is the message when the compiler gets here.
[[noreturn]] inline void find_prime_found_no_such_prime(std::uint64_t bits, std::uint64_t n,
                                                        std::uint64_t skip) {
  fail("find_prime needs 2 to 62 bits and a degree above 0, and found no prime below 2^", bits,
       " that is 1 modulo 2 * ", n, " after skipping ", skip);
}

NTT_DETAIL_END

namespace ntt {

/// How a * b runs, on the best back end that this build holds.
template <class R>
inline constexpr detail::PlanSummary plan =
    detail::summarize(detail::EngineOf<R>::template product_plan<typename detail::EngineOf<R>::Preferred>);

/// The back end that runs a * b on this machine.
template <class R>
NTT_PUBLIC std::string_view backend() {
  using S = detail::EngineOf<R>;
  using Preferred = typename S::Preferred;
  const bool preferred =
      S::arch_named || (!S::template product_plan<Preferred>.single && Preferred::available());
  return preferred ? Preferred::name : detail::ScalarArch::name;
}

/// The largest prime below 2^bits that is 1 modulo 2n, after skipping that many.
NTT_PUBLIC constexpr std::uint64_t find_prime(std::uint64_t bits, std::uint64_t n, std::uint64_t skip = 0) {
  std::uint64_t prime = bits <= 62 && n >= 1 && n < detail::modulus_limit ? std::uint64_t{1} << bits : 0;
  for (std::uint64_t i = 0; i <= skip && prime != 0; ++i) prime = detail::previous_prime(prime, 2 * n);
  if (prime == 0) detail::find_prime_found_no_such_prime(bits, n, skip);
  return prime;
}

}  // namespace ntt
