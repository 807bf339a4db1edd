// The planner at run time, over thousands of rings.
#include <sstream>

#include "plans.hpp"
#include "support/catch.hpp"
#include "support/inputs.hpp"

namespace internals {
namespace {

using support::Random;

constexpr const ArchModel* models[] = {&arch_model<ScalarArch>, &arch_model<Avx2Arch>, &arch_model<SwarArch>};

template <class T, std::size_t Count>
T pick(const T (&choices)[Count], Random& random) {
  return choices[random.below(Count)];
}

/// Every size is as likely as any other, and so are powers of two, their neighbours and friendly primes.
RingSpec any_ring(Random& random, const ArchModel& arch) {
  const std::uint64_t top = std::uint64_t{2} << random.below(random.below(4) == 0 ? 20 : 12);
  const std::uint64_t n = random.below(2) == 0 ? top : 1 + random.below(top);
  const std::uint64_t limit = std::uint64_t{4} << random.below(61);
  const std::uint64_t any = limit / 2 + random.below(limit / 2);
  const std::uint64_t order = top >> random.below(4) << 1;
  const std::uint64_t moduli[] = {any,
                                  limit / 2,
                                  limit - 1,
                                  limit / 2 + 1,
                                  previous_prime(any, 2),
                                  previous_prime(limit, larger<std::uint64_t>(order, 2)),
                                  previous_prime(any, larger<std::uint64_t>(order, 2)),
                                  next_prime(limit / 2, 2 * top, lazy_limit - 1)};
  RingSpec ring = ring_spec(larger<std::uint64_t>(pick(moduli, random), 2), static_cast<int>(n), arch);
  ring.cyclic = random.below(2) == 0;
  return ring;
}

ProductSpec any_job(Random& random, std::uint64_t q) {
  const auto operand = [&] {
    const std::uint64_t bounds[] = {0, 0, 0, 1, smaller<std::uint64_t>(4, q / 2), 1 + random.below(q / 2)};
    return Operand{pick(bounds, random)};
  };
  return {pick({1, 1, 2, 8}, random), pick({1, 1, 3, 7, 64}, random), operand(), operand()};
}

void add_options(RingSpec& ring, Random& random) {
  using namespace ntt;
  using Apply = void (*)(RingSpec&);
  constexpr Apply nothing = Option<Lazy>::apply;
  constexpr Apply reducers[] = {nothing,
                                Option<reduce::Montgomery>::apply,
                                Option<reduce::Barrett>::apply,
                                Option<reduce::Shoup>::apply,
                                Option<reduce::Plantard>::apply,
                                Option<reduce::KRed>::apply,
                                Option<reduce::Naive>::apply};
  pick(reducers, random)(ring);
  if (random.below(2) == 0) ring.word = every_word[random.below(6)];
  if (random.below(3) == 0) ring.policy = Policy::eager;
  if (random.below(6) == 0) ring.layers = static_cast<int>(random.below(11));
  for (bool& twisted : ring.twisted) twisted = random.below(3) == 0;
  ring.arch_named = random.below(2) == 0;
}

std::string describe(const RingSpec& r, const ProductSpec& product, const Plan& plan) {
  std::ostringstream text;
  text << "q " << r.q << ", n " << r.n << ", cyclic " << r.cyclic << ", " << r.arch->name << ", "
       << product.rows << " by " << product.columns << ", bounds " << product.left.bound << " and "
       << product.right.bound << ", twisted " << r.twisted[0] << r.twisted[1] << ", policy "
       << static_cast<int>(r.policy) << ", layers " << r.layers << ": "
       << (plan.vec.word.is_signed ? "int" : "uint") << plan.vec.word.bits << " times " << plan.vec.width
       << ", " << (plan.model.valid ? plan.model.reducer->name : "no reducer");
  return text.str();
}

/// Counts what a Program would have to hold.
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
    const TileSpec tile = schedule.passes[p].tile(schedule.head > 0);
    const ButterflyWriter<Sizes> writer(model, spec, tile, sizes);
    REQUIRE(sizes.ops <= sizeof Codelet::ops / sizeof(Op));
    REQUIRE(sizes.twiddles.count <= sizeof Twiddles::list / sizeof(Twiddle));
  }
  const Walk walked = walk(model, spec, schedule, stretches_of(model, spec, schedule));
  REQUIRE(walked.fits);
  REQUIRE(schedule.output().contains(walked.output));
  REQUIRE((walked.peak == schedule.stats.peak));
  REQUIRE(walked.reductions == schedule.stats.reductions);
  if (spec.canonical) REQUIRE(model.canonical().contains(walked.output));
  return walked.output;
}

/// What the search found must follow from the spec that it returns, since a kernel has nothing else.
void check_placement(const ArithmeticModel& model, const TransformSpec& undecided) {
  const Placed placed = place_reductions(model, undecided);
  REQUIRE(placed.schedule.output().contains(check_transform(model, placed.spec)));
  REQUIRE(placed.schedule.stats.reductions == plan_transform(model, placed.spec).stats.reductions);
}

/// In floating point, and so apart from the planner's own arithmetic.
void check_primes(const RingSpec& ring, const Plan& plan) {
  const auto size = [&](const Operand& x) {
    return static_cast<long double>(x.bound != 0 ? x.bound : ring.q - 1);
  };
  long double product = 1;
  for (int i = 0; i < plan.primes.count; ++i) {
    const std::uint64_t p = plan.primes.prime[i];
    REQUIRE(is_prime(p));
    REQUIRE((p - 1) % plan.factors.order() == 0);
    REQUIRE((i == 0 || plan.primes.prime[i - 1] < p));
    product *= static_cast<long double>(p);
  }
  if (plan.lifted)
    REQUIRE(product >=
            2.0L * ring.n * plan.product.columns * size(plan.product.left) * size(plan.product.right));
  if (!plan.lifted) REQUIRE(plan.primes.last() == ring.q);
}

void check_plan(const RingSpec& ring, const Plan& plan) {
  if (plan.method != Method::ntt) {
    REQUIRE(plan.toom.size() >= ring.n);
    REQUIRE(plan.toom.result_bits + plan.toom.lost_bits() <= plan.vec.word.bits);
    return;
  }
  const int length = plan.factors.length();
  REQUIRE((length == ring.n ? plan.factors.cyclic == ring.cyclic : length >= 2 * ring.n));
  check_primes(ring, plan);
  if (!plan.product.left.transformed)
    REQUIRE(plan.left_output.contains(check_transform(plan.model, plan.left)));
  if (!plan.product.right.transformed)
    REQUIRE(plan.right_output.contains(check_transform(plan.model, plan.right)));
  if (!plan.product.to_spectrum) check_transform(plan.model, plan.inverse);
}

TEST_CASE("with no options every ring has a plan, and replay accepts it") {
  Random random(1);
  for (int i = 0; i < 4000; ++i) {
    const RingSpec ring = any_ring(random, *pick(models, random));
    const ProductSpec product = i % 2 == 0 ? ProductSpec{} : any_job(random, ring.q);
    const Plan plan = plan_product(ring, product);
    INFO(describe(ring, product, plan));
    REQUIRE_FALSE(plan.error.refused());
    check_plan(ring, plan);
    if (!has_transform(ring.q, ring.n, ring.cyclic)) continue;

    const Plan spectrum = plan_spectrum(ring);
    REQUIRE_FALSE(spectrum.error.refused());
    check_placement(spectrum.model, forward_spec(ring, spectrum, product.right, true));
    const ProductSpec stored{product.rows, product.columns, {0, true}, {0, true}, i % 4 < 2};
    const Plan reused = plan_on_spectra(ring, spectrum, stored);
    REQUIRE_FALSE(reused.error.refused());
    check_plan(ring, reused);
  }
}

TEST_CASE("the corners of the range of rings have plans") {
  const std::uint64_t moduli[] = {
      2, 3, 4, 65536, 65537, lazy_limit / 2, lazy_limit - 57, lazy_limit - 1, ntt::find_prime(62, 1 << 20)};
  for (const std::uint64_t q : moduli) {
    for (const int n : {1, 2, 3, 4, 15, 16, 17, (1 << 19) + 1, (1 << 20) - 1, 1 << 20}) {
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
    if (has_transform(ring.q, ring.n, ring.cyclic)) {
      const Plan spectrum = plan_spectrum(ring);
      if (!spectrum.error.refused()) {
        check_placement(spectrum.model, forward_spec(ring, spectrum, {}, true));
        check_placement(spectrum.model, inverse_spec(ring, spectrum, spectrum.model.canonical(), 0));
      }
    }
    const ProductSpec product = any_job(random, ring.q);
    const Plan other = plan_product(ring, product);
    if (!other.error.refused()) check_plan(ring, other);
  }
  CHECK(accepted > 1500);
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
TEST_CASE("a ladder loses the bits of its exact divisions") {
  using ntt::detail::ToomPlan;
  CHECK(ToomPlan{.karatsuba_levels = 5}.lost_bits() == 0);
  CHECK(ToomPlan{.toom3_levels = 1}.lost_bits() == 1);
  CHECK(ToomPlan{.toom4_levels = 1}.lost_bits() == 3);
  CHECK(ToomPlan{.karatsuba_levels = 1, .toom4_levels = 1, .toom3_levels = 1}.lost_bits() == 4);
}
