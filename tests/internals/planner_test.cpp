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
Request any_ring(Random& random, const ArchModel& arch) {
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
                                  next_prime(limit / 2, 2 * top, modulus_limit - 1)};
  Request request = request_for(larger<std::uint64_t>(pick(moduli, random), 2), static_cast<int>(n), arch);
  request.cyclic = random.below(2) == 0;
  return request;
}

Job any_job(Random& random, std::uint64_t q) {
  const auto operand = [&] {
    const std::uint64_t bounds[] = {0, 0, 0, 1, smaller<std::uint64_t>(4, q / 2), 1 + random.below(q / 2)};
    return Operand{pick(bounds, random)};
  };
  return {pick({1, 1, 2, 8}, random), pick({1, 1, 3, 7, 64}, random), operand(), operand()};
}

void add_options(Request& request, Random& random) {
  using namespace ntt;
  using Apply = void (*)(Request&);
  constexpr Apply nothing = Option<Lazy>::apply;
  constexpr Apply reducers[] = {nothing,
                                Option<reduce::Montgomery>::apply,
                                Option<reduce::Barrett>::apply,
                                Option<reduce::Shoup>::apply,
                                Option<reduce::Plantard>::apply,
                                Option<reduce::KRed>::apply,
                                Option<reduce::Naive>::apply};
  pick(reducers, random)(request);
  if (random.below(2) == 0) request.word = every_word[random.below(6)];
  if (random.below(3) == 0) request.policy = Policy::eager;
  if (random.below(6) == 0) request.layers = static_cast<int>(random.below(11));
  for (bool& twisted : request.twisted) twisted = random.below(3) == 0;
  request.arch_named = random.below(2) == 0;
}

std::string describe(const Request& r, const Job& job, const Product& plan) {
  std::ostringstream text;
  text << "q " << r.q << ", n " << r.n << ", cyclic " << r.cyclic << ", " << r.arch->name << ", " << job.rows
       << " by " << job.columns << ", bounds " << job.left.bound << " and " << job.right.bound << ", twisted "
       << r.twisted[0] << r.twisted[1] << ", policy " << static_cast<int>(r.policy) << ", layers " << r.layers
       << ": " << (plan.lane.word.is_signed ? "int" : "uint") << plan.lane.word.bits << " times "
       << plan.lane.width << ", " << (plan.field.valid ? plan.field.reducer->name : "no reducer");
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

Range check_transform(const Field& field, const TransformSpec& spec) {
  const Schedule schedule = plan_schedule(field, spec);
  for (int p = 0; p < schedule.count; ++p) {
    Sizes sizes;
    const TileSpec tile = schedule.passes[p].tile(schedule.head > 0);
    const TileWriter<Sizes> writer(field, spec, tile, sizes);
    REQUIRE(sizes.ops <= sizeof Program::ops / sizeof(Op));
    REQUIRE(sizes.twiddles.count <= sizeof Twiddles::list / sizeof(Twiddle));
  }
  const Walk walked = walk(field, spec, schedule, stretches_of(field, spec, schedule));
  REQUIRE(walked.fits);
  REQUIRE(schedule.output().contains(walked.output));
  REQUIRE((walked.peak == schedule.tally.peak));
  REQUIRE(walked.reductions == schedule.tally.reductions);
  if (spec.canonical) REQUIRE(field.canonical().contains(walked.output));
  return walked.output;
}

/// What the search found must follow from the spec that it returns, since a kernel has nothing else.
void check_placement(const Field& field, const TransformSpec& undecided) {
  const Placed placed = place_reductions(field, undecided);
  REQUIRE(placed.schedule.output().contains(check_transform(field, placed.spec)));
  REQUIRE(placed.schedule.tally.reductions == plan_schedule(field, placed.spec).tally.reductions);
}

/// In floating point, and so apart from the planner's own arithmetic.
void check_primes(const Request& request, const Product& plan) {
  const auto size = [&](const Operand& x) {
    return static_cast<long double>(x.bound != 0 ? x.bound : request.q - 1);
  };
  long double product = 1;
  for (int i = 0; i < plan.primes.count; ++i) {
    const std::uint64_t p = plan.primes.prime[i];
    REQUIRE(is_prime(p));
    REQUIRE((p - 1) % plan.geometry.order() == 0);
    REQUIRE((i == 0 || plan.primes.prime[i - 1] < p));
    product *= static_cast<long double>(p);
  }
  if (plan.lifted)
    REQUIRE(product >= 2.0L * request.n * plan.job.columns * size(plan.job.left) * size(plan.job.right));
  if (!plan.lifted) REQUIRE(plan.primes.last() == request.q);
}

void check_plan(const Request& request, const Product& plan) {
  if (plan.method != Method::ntt) {
    REQUIRE(plan.ladder.size() >= request.n);
    REQUIRE(plan.ladder.result_bits + plan.ladder.lost_bits() <= plan.lane.word.bits);
    return;
  }
  const int length = plan.geometry.length();
  REQUIRE((length == request.n ? plan.geometry.cyclic == request.cyclic : length >= 2 * request.n));
  check_primes(request, plan);
  if (!plan.job.left.transformed) REQUIRE(plan.left_output.contains(check_transform(plan.field, plan.left)));
  if (!plan.job.right.transformed)
    REQUIRE(plan.right_output.contains(check_transform(plan.field, plan.right)));
  if (!plan.job.to_spectrum) check_transform(plan.field, plan.inverse);
}

TEST_CASE("with no options every ring has a plan, and replay accepts it") {
  Random random(1);
  for (int i = 0; i < 4000; ++i) {
    const Request request = any_ring(random, *pick(models, random));
    const Job job = i % 2 == 0 ? Job{} : any_job(random, request.q);
    const Product plan = plan_product(request, job);
    INFO(describe(request, job, plan));
    REQUIRE_FALSE(plan.refusal.refused());
    check_plan(request, plan);
    if (!has_transform(request.q, request.n, request.cyclic)) continue;

    const Product spectrum = plan_spectrum(request);
    REQUIRE_FALSE(spectrum.refusal.refused());
    check_placement(spectrum.field, forward_spec(request, spectrum, job.right, true));
    const Job stored{job.rows, job.columns, {0, true}, {0, true}, i % 4 < 2};
    const Product reused = plan_on_spectra(request, spectrum, stored);
    REQUIRE_FALSE(reused.refusal.refused());
    check_plan(request, reused);
  }
}

TEST_CASE("the corners of the range of rings have plans") {
  const std::uint64_t moduli[] = {2,
                                  3,
                                  4,
                                  65536,
                                  65537,
                                  modulus_limit / 2,
                                  modulus_limit - 57,
                                  modulus_limit - 1,
                                  ntt::find_prime(62, 1 << 20)};
  for (const std::uint64_t q : moduli) {
    for (const int n : {1, 2, 3, 4, 15, 16, 17, (1 << 19) + 1, (1 << 20) - 1, 1 << 20}) {
      for (const ArchModel* arch : models) {
        for (const Request& request : {request_for(q, n, *arch), request_for<ntt::Cyclic>(q, n, *arch)}) {
          const Product plan = plan_product(request, {});
          INFO(describe(request, {}, plan));
          REQUIRE_FALSE(plan.refusal.refused());
          check_plan(request, plan);
        }
      }
    }
  }
}

TEST_CASE("whatever options the planner accepts, replay accepts too") {
  Random random(2);
  int accepted = 0;
  for (int i = 0; i < 4000; ++i) {
    Request request = any_ring(random, *pick(models, random));
    add_options(request, random);
    if (check_request(request).refused()) continue;
    const Product plan = plan_product(request, {});
    INFO(describe(request, {}, plan));
    const Refusal& refusal = plan.refusal;
    if (refusal.fault == Fault::layers) REQUIRE(refusal.found > refusal.wanted);
    if (refusal.fault == Fault::word) REQUIRE(refusal.found != 0);
    if (refusal.refused()) continue;
    check_plan(request, plan);
    ++accepted;
    if (has_transform(request.q, request.n, request.cyclic)) {
      const Product spectrum = plan_spectrum(request);
      if (!spectrum.refusal.refused()) {
        check_placement(spectrum.field, forward_spec(request, spectrum, {}, true));
        check_placement(spectrum.field, inverse_spec(request, spectrum, spectrum.field.canonical(), 0));
      }
    }
    const Job job = any_job(random, request.q);
    const Product other = plan_product(request, job);
    if (!other.refusal.refused()) check_plan(request, other);
  }
  CHECK(accepted > 1500);
}

// Each of these was the slower choice by a third or more, when timed or counted.
TEST_CASE("the cost model avoids the known cliffs") {
  const ArchModel& avx2 = arch_model<Avx2Arch>;
  CHECK(plan_product(request_for(2013265921, 4096, avx2), {}).lane.word == word_type<std::uint32_t>);
  CHECK_FALSE(plan_product(request_for(1000000007, 1024, avx2), {}).lane.word.is_float);
  CHECK(plan_product(request_for(ntt::find_prime(50, 4096), 4096, avx2), {}).lane.word.is_float);
  CHECK(plan_product(request_for<ntt::Cyclic>(2048, 743, arch_model<CortexM4Arch>), {}).method ==
        Method::ntt);
}

struct Removals {
  int tried = 0;
  int harmless = 0;
};

/// Takes each reduction out of the product's transforms in turn.
void remove_each(const Request& request, Removals& removals) {
  const Product plan = plan_product(request, {});
  if (plan.method != Method::ntt) return;
  for (const TransformSpec& spec : {plan.left, plan.inverse}) {
    const Schedule schedule = plan_schedule(plan.field, spec);
    std::vector<Stretch> stretches = stretches_of(plan.field, spec, schedule);
    for (Stretch& stretch : stretches) {
      const Program whole = stretch.program;
      for (int step = 0; step < whole.op_count; ++step) {
        if (!whole.ops[step].is_reduction()) continue;
        stretch.program = without_step(whole, step);
        ++removals.tried;
        if (walk(plan.field, spec, schedule, stretches).fits) ++removals.harmless;
      }
      stretch.program = whole;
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
      remove_each(request_for(q, n, *arch), removals);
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
  using ntt::detail::Ladder;
  CHECK(Ladder{.twos = 5}.lost_bits() == 0);
  CHECK(Ladder{.threes = 1}.lost_bits() == 1);
  CHECK(Ladder{.fours = 1}.lost_bits() == 3);
  CHECK(Ladder{.twos = 1, .fours = 1, .threes = 1}.lost_bits() == 4);
}
