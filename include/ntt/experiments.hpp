// Looking at a ring without running it: its plan, its back end, and primes that would suit it.
#pragma once

#include <string_view>
#include <vector>

#include "ntt/engine/whole.hpp"
#include "ntt/ring.hpp"

namespace NTT_NAMESPACE::detail {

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

}  // namespace NTT_NAMESPACE::detail

NTT_DETAIL_BEGIN

constexpr PlanSummary summarize(const Plan& plan) {
  const auto direction = [](const Stats& stats) {
    return PlanSummary::Direction{static_cast<std::uint64_t>(stats.peak),
                                  static_cast<std::uint64_t>(stats.reductions)};
  };
  return {plan.vec.word.bits,
          plan.method == Method::ntt ? plan.model.reducer->name : "none",
          name_of(plan.method),
          static_cast<std::size_t>(plan.scratch_words * plan.vec.word.bytes()),
          direction(plan.forward_stats),
          direction(plan.inverse_stats)};
}

template <class RingEngine>
using BestArch = decltype(RingEngine::template best_of<typename RingEngine::template ForProduct<>>(
    typename RingEngine::Arches{}));

/// Not constexpr, so that its name is the message when the compiler gets here.
[[noreturn]] inline void find_prime_found_no_such_prime(std::uint64_t bits, std::uint64_t n,
                                                        std::uint64_t skip) {
  fail("find_prime needs 2 to 62 bits and a degree above 0, and found no prime of ", bits,
       " bits that is 1 modulo 2 * ", n, " after skipping ", skip);
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// How a * b runs, on the best back end that this build holds.
template <class R>
inline constexpr detail::PlanSummary plan =
    detail::summarize(detail::EngineOf<R>::template product_plan<detail::BestArch<detail::EngineOf<R>>>);

/// The back end that runs a * b on this machine.
template <class R>
NTT_PUBLIC std::string_view backend() {
  using RingEngine = detail::EngineOf<R>;
  const auto name = []<class Arch>() -> std::string_view {
    return RingEngine::arch_named || !RingEngine::template product_plan<Arch>.single
               ? Arch::name
               : detail::ScalarArch::name;
  };
  if (RingEngine::arch_named && !RingEngine::Baseline::available()) return RingEngine::Baseline::name;
  return RingEngine::template dispatch<typename RingEngine::template ForProduct<>>(
      name, typename RingEngine::Arches{});
}

/// The largest prime of just that many bits that is 1 modulo 2n, after skipping that many.
NTT_PUBLIC constexpr std::uint64_t find_prime(detail::Whole<detail::the_bits> bits,
                                              detail::Whole<detail::the_degree> n,
                                              detail::Whole<detail::the_primes> skip = 0) {
  std::uint64_t prime = bits <= 62 && n >= 1 && n < detail::lazy_limit ? std::uint64_t{1} << bits : 0;
  for (std::uint64_t i = 0; i <= skip && prime != 0; ++i) prime = detail::previous_prime(prime, 2 * n);
  if (prime == 0 || prime >> (bits - 1) == 0) detail::find_prime_found_no_such_prime(bits, n, skip);
  return prime;
}

/// The `count` largest primes of just that many bits that are 1 modulo 2n, from the top down. It is an error
/// if there are too few. It is a template so that a file which does not call it compiles no std::vector.
template <std::same_as<std::uint64_t> Prime = std::uint64_t>
NTT_PUBLIC std::vector<Prime> find_primes(detail::Whole<detail::the_bits> bits,
                                          detail::Whole<detail::the_degree> n,
                                          detail::Whole<detail::the_primes> count) {
  if (bits < 2 || bits > 64 || n < 1 || n >= detail::lazy_limit)
    detail::fail("find_primes needs 2 to 64 bits and a degree above 0, but got ", bits,
                 " bits and the degree ", n);
  std::vector<Prime> primes;
  std::uint64_t below = bits == 64 ? ~std::uint64_t{0} : std::uint64_t{1} << bits;
  while (primes.size() < count) {
    below = detail::previous_prime(below, 2 * n);
    if (below >> (bits - 1) == 0) {
      detail::fail("only ", std::uint64_t{primes.size()}, " primes of ", bits, " bits are 1 modulo 2 * ", n,
                   ", but ", std::uint64_t{count}, " were asked for");
    }
    primes.push_back(below);
  }
  return primes;
}

}  // namespace NTT_NAMESPACE
