// The planner's entry points: from a request and a job to a plan.
#pragma once

#include "ntt/plan/search.hpp"

NTT_DETAIL_BEGIN

/// The transform that a Spectrum is kept in.
constexpr Product plan_spectrum(const Request& request) {
  if (has_transform(request.q, request.n, request.cyclic)) return Search(request, {}, Search::standard).run();
  return Search(request, {}, Search::basis).run();
}

/// The plan of a job on coefficients.
constexpr Product plan_product(const Request& request, const Job& job) {
  if (request.policy != Policy::fixed || (request.method != Method::any && request.method != Method::ntt)) {
    return Search(request, job, Search::product).run();
  }
  const Product spectrum = plan_spectrum(request);
  return spectrum.refusal.refused() ? spectrum : complete(request, spectrum, job);
}

/// How many of the spectrum's primes an operand with this bound is kept in: enough to meet any polynomial.
constexpr int primes_kept(const Request& request, const Choice& spectrum, std::uint64_t bound) {
  if (!spectrum.lifted) return 1;
  return primes_needed(integer_bound(request.q, request.n, {.right = {bound}}), spectrum.primes);
}

/// The plan of a job on spectra. It is refused where the sum outgrows the primes that they are kept in.
constexpr Product plan_on_spectra(const Request& request, Choice spectrum, const Job& job) {
  if (spectrum.lifted) {
    const int needed = primes_needed(integer_bound(request.q, request.n, job), spectrum.primes);
    for (const Operand& operand : {job.left, job.right}) {
      if (operand.transformed && needed > primes_kept(request, spectrum, operand.bound))
        return {{}, {Fault::overflow}};
      if (!spectrum.field.is_signed() && operand.bound >= spectrum.primes.prime[0])
        return {{}, {Fault::overflow}};
    }
    spectrum.primes.count = needed;
  }
  spectrum.cost = Estimate(spectrum.field)
                      .product(spectrum.geometry, request.n, job, spectrum.primes.count, spectrum.lifted,
                               is_power_of_two(request.q));
  return complete(request, spectrum, job);
}

NTT_DETAIL_END
