// The excess check against two papers: Scott, "A note on the implementation of the number theoretic
// transform", and Longa and Naehrig, "Speeding up the number theoretic transform for faster ideal
// lattice-based cryptography".
#include "plans.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

/// Scott's rules: nothing is negative, and a product of any word comes back with an excess of 2.
constexpr Range below_two_q(const ArithmeticModel& model, const Range&) { return {0, Int{2} * model.q - 1}; }
constexpr ReducerModel scott{
    "scott", [](ArithmeticModel&) { return true; }, nullptr, below_two_q, below_two_q, below_two_q, nullptr,
    false};

/// A complete transform of inputs with an excess of 2, in a word with this many bits beside its sign.
Stats under_scotts_rules(std::uint64_t q, int n, bool inverse, int bits, Policy policy) {
  ArithmeticModel model = make_model({q}, scalar_model(word_type<std::uint64_t>), scott);
  model.word.hi = power_of_two(bits) - 1;
  const TransformSpec spec{.factors = standard_factorization({q, n}),
                           .inverse = inverse,
                           .policy = policy,
                           .input = below_two_q(model, {}),
                           .filled = n};
  return place_reductions(model, spec).stats;
}

struct ScottsRing {
  std::uint64_t q;
  int log_n;
  int log_l;  ///< his L is the least power of two with 2 (n / L) q < 2^31

  [[nodiscard]] int n() const { return 1 << log_n; }
  /// His listing 1.11 reduces L values in each of the last lg L layers.
  [[nodiscard]] std::int64_t reductions() const { return log_l << log_l; }
};
constexpr ScottsRing scotts_rings[] = {{12289, 10, 0}, {8383489, 9, 2}, {16760833, 10, 4}};

TEST_CASE("under Scott's rules the excess is 2 lg n + 2 forward and 2n inverse") {
  for (int log_n = 1; log_n <= 11; ++log_n) {
    const int n = 1 << log_n;
    const auto excess = [&](bool inverse) {
      const Int peak = under_scotts_rules(12289, n, inverse, 63, Policy::lazy).peak;
      return static_cast<int>(divide_up(peak, 12289));
    };
    CHECK(excess(false) == 2 * log_n + 2);
    CHECK(excess(true) == 2 * n);
  }
}

TEST_CASE("under Scott's rules 32 bits overflow in just the last lg L layers") {
  for (const ScottsRing& ring : scotts_rings) {
    INFO(ring.q);
    CHECK(under_scotts_rules(ring.q, ring.n(), false, 31, Policy::lazy).reductions == 0);
    const Overflow overflow = under_scotts_rules(ring.q, ring.n(), true, 31, Policy::fixed).overflow;
    CHECK((overflow.happened ? ring.log_n - overflow.layer : 0) == ring.log_l);
    const Stats lazy = under_scotts_rules(ring.q, ring.n(), true, 31, Policy::lazy);
    CHECK_FALSE(lazy.overflow.happened);
    CHECK((lazy.reductions == 0) == (ring.log_l == 0));
  }
}

/// Both as the planner likes it, and through all layers as in the papers.
template <class... Tags>
void check_reductions(std::uint64_t q, int log_n, std::int64_t forward, std::int64_t inverse) {
  for (const ArchModel* arch : {&arch_model<ScalarArch>, &arch_model<Avx2Arch>}) {
    for (const int layers : {-1, log_n}) {
      RingSpec ring = ring_spec<ntt::Word<std::int32_t>, Tags...>(q, 1 << log_n, *arch);
      ring.layers = layers;
      const Plan plan = plan_product(ring, {});
      INFO(q << " on " << arch->name << ", layers " << layers);
      REQUIRE_FALSE(plan.error.refused());
      CHECK(plan.forward_stats.reductions <= forward);
      CHECK(plan.inverse_stats.reductions <= inverse);
    }
  }
}

TEST_CASE("our plans reduce no more often than Scott's") {
  for (const ScottsRing& ring : scotts_rings) check_reductions(ring.q, ring.log_n, 0, ring.reductions());
}

// They reduce every coefficient once more in one layer of each direction.
TEST_CASE("our K-RED plan reduces no more often than Longa and Naehrig's") {
  check_reductions<ntt::reduce::KRed>(12289, 10, 1024, 1024);
  check_reductions<ntt::reduce::KRed>(12289, 9, 512, 512);
}

}  // namespace
}  // namespace internals
