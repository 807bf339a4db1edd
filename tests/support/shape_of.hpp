#pragma once

#include <cstddef>
#include <cstdint>
#include <ntt/ntt.hpp>
#include <type_traits>

#include "support/schoolbook.hpp"

namespace support {

/// The numbers of a ring, as its user wrote them.
template <class R>
inline constexpr Shape shape_of{};

template <auto Q, auto N, class... Options>
inline constexpr Shape shape_of<ntt::Ring<Q, N, Options...>>{Q, N,
                                                             (std::is_same_v<Options, ntt::Cyclic> || ...)};

}  // namespace support
