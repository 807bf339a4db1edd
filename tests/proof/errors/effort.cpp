// Rings that once met a compiler's limit on constant expressions, and others that cost the planner as much.
// check_errors.py compiles this with those limits cut to three quarters.
#include "proof/errors/costliest.hpp"

template <class... Request>
constexpr int count_supported(std::tuple<Request...> /*requests*/) {
  return ((Request::supported ? 1 : 0) + ...);
}

// K-RED serves only one of its five.
static_assert(count_supported(errors::Costliest{}) == 2);
