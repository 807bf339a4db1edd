// A peer's bare kernels clear no memory. To time the same job, our rings do not either.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ntt/ntt.hpp>

namespace bench {

template <std::uint64_t Q, std::size_t N, class... Options>
using UnwipedRing = ntt::Ring<Q, N, Options..., ntt::Unwiped>;

}  // namespace bench
