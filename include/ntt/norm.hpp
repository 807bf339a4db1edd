// The size of a polynomial.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/poly.hpp"

namespace ntt {

/// The largest magnitude of a centred coefficient, at most q/2. In constant time: it is still a secret.
template <detail::Polynomial A>
NTT_PUBLIC std::uint64_t norm(const A& a) {
  std::int64_t largest = 0;
  for (std::size_t i = 0; i < detail::RingOf<A>::degree; ++i) {
    const std::int64_t value = a.centered(i), sign = detail::opaque(value >> 63);
    const std::int64_t margin = largest - ((value ^ sign) - sign);
    largest -= margin & detail::opaque(margin >> 63);
  }
  return static_cast<std::uint64_t>(largest);
}

}  // namespace ntt
