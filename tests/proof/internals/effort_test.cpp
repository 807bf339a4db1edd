// The planner's work is bounded for every option, so that no ring meets a compiler's limit on constant
// expressions. This file is built with -fsanitize-coverage=trace-pc, which counts the blocks that it runs.
#include "proof/errors/costliest.hpp"
#include "random_rings.hpp"
#include "support/catch.hpp"

extern std::uint64_t blocks_run;

namespace internals {
namespace {

/// A compiler's limit holds for each plan apart.
std::uint64_t effort(const RingSpec& ring) {
  if (check_options_fit(ring).refused()) return 0;
  blocks_run = 0;
  plan_product(ring, {});
  const std::uint64_t product = std::exchange(blocks_run, 0);
  if (has_transform(ring)) plan_spectrum(ring);
  return std::max(product, blocks_run);
}

template <auto Q, auto N, class... Options>
std::uint64_t effort(errors::Request<Q, N, Options...> /*request*/) {
  std::uint64_t most = 0;
  for (const ArchModel* arch : {&arch_model<ScalarArch>, &arch_model<Avx2Arch>})
    most = std::max(most, effort(ring_spec<Options...>(Q, N, *arch)));
  return most;
}

// tests/proof/errors/effort.cpp plans the costliest within three quarters of the compilers' limits.
TEST_CASE("no request costs the planner a quarter more than the costliest known") {
  const std::uint64_t known =
      std::apply([](auto... each) { return std::max({effort(each)...}); }, errors::Costliest{});
  REQUIRE(known > 10000);
  Random random(5);
  for (int i = 0; i < 8000; ++i) {
    RingSpec ring = any_ring(random, *pick(models, random));
    if (i % 4 != 0) add_options(ring, random);
    const std::uint64_t spent = effort(ring);
    if (4 * spent > 5 * known)
      FAIL(describe(ring, {}, plan_product(ring, {})) << ": " << spent << " blocks, against " << known);
  }
}

}  // namespace
}  // namespace internals
