// The size of a polynomial.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/poly.hpp"

namespace NTT_NAMESPACE {

/// The largest magnitude of a centred coefficient, at most q/2. In constant time: it is still a secret.
template <detail::Polynomial A>
NTT_PUBLIC std::uint64_t norm(const A& a) {
  return detail::ElementwiseCalls<detail::EngineOf<detail::RingOf<A>>>::largest(
      detail::eltwise::Magnitude{}, detail::coefficients_with_any_bound(a));
}

}  // namespace NTT_NAMESPACE
