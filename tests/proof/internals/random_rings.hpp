// Seeded requests for the planner: rings, jobs and options, on every back end's model.
#pragma once

#include <ntt/arch/arm/neon_model.hpp>
#include <sstream>

#include "plans.hpp"
#include "support/inputs.hpp"

namespace internals {

using support::Random;

/// Each of these can be a build's baseline, or be named, and so must take every ring.
inline constexpr const ArchModel* models[] = {
    &arch_model<ScalarArch>, &arch_model<FallbackArch>, &arch_model<Avx2Arch>, &arch_model<Avx512Arch>,
    &arch_model<SwarArch>,   &arch_model<CortexM4Arch>, &arch_model<NeonArch>};

template <class T, std::size_t Count>
T pick(const T (&choices)[Count], Random& random) {
  return choices[random.below(Count)];
}

/// Every size is as likely as any other, and so are powers of two, their neighbours and friendly primes.
inline RingSpec any_ring(Random& random, const ArchModel& arch) {
  const std::uint64_t top = std::uint64_t{2} << random.below(random.below(4) == 0 ? 24 : 12);
  const std::uint64_t n =
      pick({top, top, top, (3 * top + 3) / 4, 1 + random.below(top), 1 + random.below(top)}, random);
  const auto limit = static_cast<std::uint64_t>(smaller<Int>(Int{4} << random.below(63), ~std::uint64_t{0}));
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
  if (random.below(2) == 0) ring.quotient = cyclic;
  if (n > 1 && random.below(8) == 0) {
    const bool splits = n % 2 == 0 && random.below(2) == 0;
    ring.quotient = {
        .constant = splits ? 1 : -1, .is_trinomial = true, .middle = -1, .power = splits ? n / 2 : 1};
  }
  return ring;
}

inline ProductSpec any_job(Random& random, std::uint64_t q) {
  const auto operand = [&] {
    const std::uint64_t most = leaves_room(q) ? q / 2 : tuning::largest_small_in_full_word - 1;
    const std::uint64_t bounds[] = {0, 0, 0, 1, smaller<std::uint64_t>(4, most), 1 + random.below(most)};
    return Operand{pick(bounds, random)};
  };
  return {pick({1, 1, 2, 8}, random), pick({1, 1, 3, 7, 64}, random), operand(), operand()};
}

inline void add_options(RingSpec& ring, Random& random) {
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
  if (random.below(6) == 0) ring.method = Method::good;
  ring.arch_named = random.below(2) == 0;
}

inline std::string describe(const RingSpec& r, const ProductSpec& product, const Plan& plan) {
  std::ostringstream text;
  text << "q " << r.q << ", n " << r.n << ", middle power " << r.quotient.power << ", constant "
       << r.quotient.constant << ", " << r.arch->name << ", " << product.rows << " by " << product.columns
       << ", bounds " << product.left.bound << " and " << product.right.bound << ", twisted " << r.twisted[0]
       << r.twisted[1] << ", policy " << static_cast<int>(r.policy) << ", layers " << r.layers << ": "
       << (plan.vec.word.is_signed ? "int" : "uint") << plan.vec.word.bits << " times " << plan.vec.width
       << ", " << (plan.model.valid ? plan.model.reducer->name : "no reducer");
  return text.str();
}

}  // namespace internals
