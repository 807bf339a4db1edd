// The planner's entry points: from a request and a job to a plan.
#pragma once

#include "ntt/plan/search.hpp"

NTT_DETAIL_BEGIN

/// The transform that a Spectrum is kept in. A standard one keeps to the range `stored`, if that is given.
constexpr Plan plan_spectrum(const RingSpec& ring, const Range& stored = {}) {
  if (has_transform(ring)) return Search(ring, {}, Search::standard, stored).run();
  return Search(ring, {}, Search::basis).run();
}

/// The plan of a job on coefficients.
constexpr Plan plan_product(const RingSpec& ring, const ProductSpec& product) {
  if (ring.policy != Policy::fixed || (ring.method != Method::any && ring.method != Method::ntt)) {
    return Search(ring, product, Search::any_method).run();
  }
  const Plan spectrum = plan_spectrum(ring);
  return spectrum.error.refused() ? spectrum : complete(ring, spectrum, product);
}

/// A job has a plan even where the ring's named primes are too few for it, so that a ring need not serve all.
constexpr bool outgrows_named_primes(const RingSpec& ring, const ProductSpec& product) {
  return ring.primes != nullptr && !pin_down(*ring.primes, integer_bound(ring.q, ring.n, product));
}

/// How many of the spectrum's primes an operand with this bound is kept in: enough to meet any polynomial.
constexpr int primes_kept(const RingSpec& ring, const Strategy& spectrum, std::uint64_t bound) {
  if (!spectrum.lifted) return 1;
  if (ring.primes != nullptr) return spectrum.primes.count;
  return primes_needed(integer_bound(ring.q, ring.n, {.right = {bound}}), spectrum.primes);
}

/// The plan of a job on spectra. It is refused where the sum outgrows the primes that they are kept in.
constexpr Plan plan_on_spectra(const RingSpec& ring, Strategy spectrum, const ProductSpec& product) {
  if (spectrum.lifted) {
    const int needed = primes_needed(integer_bound(ring.q, ring.n, product), spectrum.primes);
    for (const Operand& operand : {product.left, product.right}) {
      if (operand.transformed && needed > primes_kept(ring, spectrum, operand.bound))
        return {{}, {ErrorCode::overflow}};
      if (leaves_room(ring.q) && !spectrum.model.is_signed() && operand.bound >= spectrum.primes.prime[0])
        return {{}, {ErrorCode::overflow}};
    }
    if (ring.primes == nullptr) spectrum.primes.count = needed;
  }
  spectrum.cost = CostModel(spectrum.model)
                      .total(spectrum.factors, ring.n, product, spectrum.primes.count, spectrum.lifted,
                             divides_word(ring.q));
  return complete(ring, spectrum, product);
}

NTT_DETAIL_END
