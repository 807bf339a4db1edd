// The planner at run time, over thousands of rings.
#include <algorithm>
#include <cmath>

#include "random_rings.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

/// Counts what a Codelet would have to hold.
struct Sizes {
  struct {
    int words = 0;
    std::size_t count = 0;
  } twiddles;
  std::size_t ops = 0;

  int append(const Op&) { return static_cast<int>(ops++); }
  int append(const Twiddle&) { return static_cast<int>(twiddles.count++); }
};

Range check_transform(const ArithmeticModel& model, const TransformSpec& spec) {
  const TransformPlan schedule = plan_transform(model, spec);
  for (int p = 0; p < schedule.count; ++p) {
    Sizes sizes;
    const TileSpec tile = schedule.passes[p].tile(spec.head > 0);
    const ButterflyWriter<Sizes> writer(model, spec, tile, sizes);
    REQUIRE(sizes.ops <= std::size_t{max_ops});
    REQUIRE(sizes.twiddles.count <= std::size_t{max_twiddles});
  }
  const Walk walked = walk(model, spec, schedule, stretches_of(model, spec, schedule));
  REQUIRE(walked.fits);
  REQUIRE(schedule.output().contains(walked.output));
  REQUIRE((walked.peak == schedule.stats.peak));
  REQUIRE(walked.reductions == schedule.stats.reductions);
  if (spec.canonical) REQUIRE(model.canonical().contains(walked.output));
  REQUIRE((walked.output.magnitude() <= spec.ceiling));
  REQUIRE(passes_line_up(schedule, model.vec.width));
  return walked.output;
}

/// What the search found must follow from the spec that it returns, since a kernel has nothing else.
void check_placement(const ArithmeticModel& model, const TransformSpec& undecided) {
  const TransformPlan placed = place_reductions(model, undecided);
  REQUIRE(placed.output().contains(check_transform(model, placed.spec)));
  REQUIRE(placed.stats.reductions == plan_transform(model, placed.spec).stats.reductions);
}

/// In floating point, and so apart from the planner's own arithmetic.
long double largest(const RingSpec& ring, const Operand& x) {
  return static_cast<long double>(x.bound != 0 ? x.bound : ring.q - 1);
}

void check_primes(const RingSpec& ring, const Plan& plan) {
  long double product = 1;
  for (int i = 0; i < plan.primes.count; ++i) {
    const std::uint64_t p = plan.primes.prime[i];
    REQUIRE(is_prime(p));
    REQUIRE((p - 1) % plan.factors.order() == 0);
    REQUIRE((i == 0 || plan.primes.prime[i - 1] < p));
    product *= static_cast<long double>(p);
  }
  if (plan.lifted)
    REQUIRE(product >= 2.0L * ring.n * plan.product.columns * largest(ring, plan.product.left) *
                           largest(ring, plan.product.right));
  if (!plan.lifted) REQUIRE(plan.primes.last() == ring.q);
}

/// Toom-4 divides by 8 and Toom-3 by 2. What is left of the word must hold q, if that is a power of two, and
/// else any signed sum of n products.
void check_toom(const RingSpec& ring, const Plan& plan) {
  const ToomPlan& toom = plan.toom;
  int size = toom.leaf, lost = 0;
  for (int level = 0; level < toom.levels(); ++level) {
    const int ways = toom.splits.ways[level];
    size *= ways;
    lost += ways == 4 ? 3 : ways - 2;
  }
  REQUIRE(size >= ring.n);
  const long double kept = std::ldexp(1.0L, plan.vec.word.bits - lost);
  if (toom.digit_bits != 0) {
    REQUIRE(kept > std::ldexp(2.0L * ring.n, 2 * toom.digit_bits));
  } else if ((ring.q & (ring.q - 1)) == 0) {
    REQUIRE(kept > static_cast<long double>(ring.q - 1));
  } else {
    REQUIRE(kept > 2.0L * ring.n * largest(ring, plan.product.left) * largest(ring, plan.product.right));
  }
}

void check_plan(const RingSpec& ring, const Plan& plan) {
  if (plan.method != Method::ntt) return check_toom(ring, plan);
  const int length = plan.length();
  const int cyclotomic = ring.quotient.is_trinomial ? 6 : ring.quotient == cyclic ? 1 : 2;
  REQUIRE((length == ring.n ? plan.factors.cyclotomic == cyclotomic : length >= 2 * ring.n));
  check_primes(ring, plan);
  const ArithmeticModel& model = plan.model;
  const Range left = plan.product.left.transformed ? plan.stored : check_transform(model, plan.left);
  const Range right = plan.product.right.transformed ? plan.stored : check_transform(model, plan.right);
  const BasemulPlan& basemul = plan.basemul;
  const Range window =
      window_range(model, basemul.block, range_after_reductions(model, right, basemul.right_reductions));
  const Range term = model.wide_product(range_after_reductions(model, left, basemul.left_reductions), window);
  const int terms =
      basemul.chunk_columns * basemul.chunk_steps * basemul_form(model.vec, basemul.block).terms;
  REQUIRE(model.holds(model.reduced_wide(term.times(terms))));
  if (!plan.product.to_spectrum) check_transform(model, plan.inverse);
}

TEST_CASE("with no options every ring has a plan, and replay accepts it") {
  Random random(1);
  for (int i = 0; i < 6000; ++i) {
    const RingSpec ring = any_ring(random, *pick(models, random));
    const ProductSpec product = i % 2 == 0 ? ProductSpec{} : any_job(random, ring.q);
    const Plan plan = plan_product(ring, product);
    INFO(describe(ring, product, plan));
    REQUIRE_FALSE(plan.error.refused());
    check_plan(ring, plan);
    if (!has_transform(ring)) continue;

    const Plan spectrum = plan_spectrum(ring);
    REQUIRE_FALSE(spectrum.error.refused());
    check_placement(
        spectrum.model,
        forward_spec(ring, spectrum, forward_input(ring, spectrum.model, product.right), spectrum.stored));
    const ProductSpec stored{product.rows, product.columns, {0, true}, {0, true}, i % 4 < 2};
    const Plan reused = plan_on_spectra(ring, spectrum, stored);
    REQUIRE_FALSE(reused.error.refused());
    check_plan(ring, reused);
  }
}

TEST_CASE("the corners of the range of rings have plans") {
  const std::uint64_t moduli[] = {2,
                                  3,
                                  4,
                                  65536,
                                  65537,
                                  lazy_limit / 2,
                                  lazy_limit - 57,
                                  lazy_limit - 1,
                                  ntt::find_prime(62, 1 << 24),
                                  lazy_limit,
                                  2 * lazy_limit + 1,
                                  Goldilocks::prime,
                                  ~std::uint64_t{0},
                                  0};
  for (const std::uint64_t q : moduli) {
    for (const int n : {1, 2, 3, 4, 15, 16, 17, (1 << 23) + 1, (1 << 24) - 1, 1 << 24}) {
      for (const ArchModel* arch : models) {
        for (const RingSpec& ring : {ring_spec(q, n, *arch), ring_spec<ntt::Cyclic>(q, n, *arch)}) {
          const Plan plan = plan_product(ring, {});
          INFO(describe(ring, {}, plan));
          REQUIRE_FALSE(plan.error.refused());
          check_plan(ring, plan);
        }
      }
    }
  }
}

TEST_CASE("whatever options the planner accepts, replay accepts too") {
  Random random(2);
  int accepted = 0;
  for (int i = 0; i < 4000; ++i) {
    RingSpec ring = any_ring(random, *pick(models, random));
    add_options(ring, random);
    if (check_options_fit(ring).refused()) continue;
    const Plan plan = plan_product(ring, {});
    INFO(describe(ring, {}, plan));
    const PlanError& error = plan.error;
    if (error.code == ErrorCode::layers) REQUIRE(error.found > error.wanted);
    if (error.code == ErrorCode::word) REQUIRE(error.found != 0);
    if (error.refused()) continue;
    check_plan(ring, plan);
    ++accepted;
    if (has_transform(ring)) {
      const Plan spectrum = plan_spectrum(ring);
      if (!spectrum.error.refused()) {
        check_placement(spectrum.model,
                        forward_spec(ring, spectrum, spectrum.model.canonical(), spectrum.model.canonical()));
        check_placement(spectrum.model, inverse_spec(ring, spectrum, spectrum.stored));
      }
    }
    const ProductSpec product = any_job(random, ring.q);
    const Plan other = plan_product(ring, product);
    if (!other.error.refused()) check_plan(ring, other);
  }
  CHECK(accepted > 1500);
}

TEST_CASE("whatever the planner accepts on IFMA, replay accepts too") {
  Random random(4);
  int accepted = 0;
  for (int i = 0; i < 2000; ++i) {
    RingSpec ring = any_ring(random, arch_model<IfmaArch>);
    if (i % 2 == 0) add_options(ring, random);
    if (!IfmaArch::may_gain(ring.q) || check_options_fit(ring).refused()) continue;
    const ProductSpec product = any_job(random, ring.q);
    const Plan plan = plan_product(ring, product);
    INFO(describe(ring, product, plan));
    if (plan.error.refused()) continue;
    check_plan(ring, plan);
    ++accepted;
  }
  CHECK(accepted > 200);
}

TEST_CASE("the cost of a huge job saturates") {
  for (const ArchModel* arch : models) {
    for (const RingSpec& ring : {ring_spec<ntt::Cyclic, ntt::Layers<3>>(274876334081, 50375, *arch),
                                 ring_spec<ntt::method::Schoolbook>(lazy_limit - 1, 1 << 24, *arch)}) {
      Cost before = 1;
      for (const auto& [rows, columns] : {std::pair{1, 1}, {8, 8}, {669, 880}, {1024, 1024}}) {
        const Plan plan = plan_product(ring, {rows, columns});
        INFO(describe(ring, {rows, columns}, plan));
        REQUIRE_FALSE(plan.error.refused());
        CHECK(plan.cost >= std::exchange(before, plan.cost));
      }
      if (ring.method == Method::schoolbook) CHECK(before == Cost{1} << 62);
    }
  }
}

// Each of these was the slower choice by a third or more, when timed or counted.
TEST_CASE("the cost model avoids the known cliffs") {
  const ArchModel& avx2 = arch_model<Avx2Arch>;
  CHECK(plan_product(ring_spec(2013265921, 4096, avx2), {}).vec.word == word_type<std::uint32_t>);
  CHECK_FALSE(plan_product(ring_spec(1000000007, 1024, avx2), {}).vec.word.is_float);
  CHECK(plan_product(ring_spec(ntt::find_prime(50, 4096), 4096, avx2), {}).vec.word.is_float);
  CHECK(plan_product(ring_spec<ntt::Cyclic>(2048, 743, arch_model<CortexM4Arch>), {}).method == Method::ntt);
}

struct Removals {
  int tried = 0;
  int harmless = 0;
};

/// Takes each reduction out of the product's transforms in turn.
void remove_each(const RingSpec& ring, Removals& removals) {
  const Plan plan = plan_product(ring, {});
  if (plan.method != Method::ntt) return;
  for (const TransformSpec& spec : {plan.left, plan.inverse}) {
    const TransformPlan schedule = plan_transform(plan.model, spec);
    std::vector<Stretch> stretches = stretches_of(plan.model, spec, schedule);
    for (Stretch& stretch : stretches) {
      const Codelet whole = stretch.codelet;
      for (int step = 0; step < whole.op_count; ++step) {
        if (!whole.ops[step].is_reduction()) continue;
        stretch.codelet = without_step(whole, step);
        ++removals.tried;
        if (walk(plan.model, spec, schedule, stretches).fits) ++removals.harmless;
      }
      stretch.codelet = whole;
    }
  }
}

TEST_CASE("the lazy plans of well-known rings overflow without any one of their reductions") {
  const std::pair<std::uint64_t, int> rings[] = {{3329, 256},       {7681, 256},      {8380417, 256},
                                                 {8383489, 512},    {16760833, 1024}, {998244353, 65536},
                                                 {1073479681, 4096}};
  Removals removals;
  for (const auto& [q, n] : rings) {
    for (const ArchModel* arch : models) {
      if (arch == &arch_model<CortexM4Arch> && n > 1024) continue;  // beyond its memory
      remove_each(ring_spec(q, n, *arch), removals);
      INFO(q << ", " << n << " on " << arch->name);
      REQUIRE(removals.harmless == 0);
    }
  }
  CHECK(removals.tried > 100);
}

// The planner is greedy, and tries early reductions only in powers of two, so now and then one is to spare.
TEST_CASE("other lazy plans have almost no reduction to spare") {
  Random random(3);
  Removals removals;
  for (int i = 0; i < 2000; ++i) remove_each(any_ring(random, *pick(models, random)), removals);
  CHECK(removals.tried > 2000);
  CHECK(removals.harmless * 50 < removals.tried);
}

}  // namespace
}  // namespace internals

// Toom-4 divides by up to 120 = 8 * 15, and Toom-3 by up to 6.
TEST_CASE("a Toom plan loses the bits of its exact divisions") {
  using ntt::detail::ToomPlan;
  CHECK(ToomPlan{{{2, 2, 2, 2, 2}, 5}}.lost_bits() == 0);
  CHECK(ToomPlan{{{3}, 1}}.lost_bits() == 1);
  CHECK(ToomPlan{{{4}, 1}}.lost_bits() == 3);
  CHECK(ToomPlan{{{2, 4, 3}, 3}}.lost_bits() == 4);
}
