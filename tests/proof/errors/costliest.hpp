// The requests that cost the planner most. tests/proof/internals/effort_test.cpp sweeps for costlier ones.
#pragma once

#include <ntt/ntt.hpp>
#include <tuple>

namespace errors {

template <std::uint64_t Q, int N, class... Options>
struct Request {
  static constexpr bool supported = ntt::supported<Q, N, Options...>;
};

using ntt::reduce::KRed;

// K-RED shortens a product by only a bit or two a fold, when a prime is far from its shape.
using Costliest =
    std::tuple<Request<ntt::find_prime(50, 4096), 4096, KRed>,
               Request<576460752300015617, 1048576, ntt::Cyclic, KRed>, Request<1879742611457, 184130, KRed>,
               Request<734676877313, 32768, KRed>, Request<140737488273409, 16384, KRed>,
               Request<2140671, 262144, ntt::reduce::Barrett>>;

}  // namespace errors
