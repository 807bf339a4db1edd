// Reducers that a user might write.
#pragma once

#include <cstdint>
#include <ntt/extend.hpp>
#include <optional>

#include "../../../examples/reducer/solinas.hpp"

namespace features {

/// Signed Montgomery reduction, of products up to q 2^(bits - 1) in size.
template <class T, std::uint64_t Q>
struct OwnMontgomery {
  using Word = T;
  static constexpr int bits = 8 * sizeof(T);
  static constexpr const char* name = "own";
  static constexpr std::uint64_t modulus = Q;
  static constexpr std::uint64_t factor = ntt::detail::pow_mod((Q + 1) / 2, bits, Q);

  static constexpr ntt::extend::Value reduce(ntt::extend::Product t) {
    return t.bits(bits) - mul_high(ntt::detail::inverse_mod_word(Q) * t.bits(0), Q);
  }
  static constexpr std::optional<ntt::extend::Range> range(ntt::extend::Range t) {
    constexpr auto half = static_cast<std::int64_t>(Q << (bits - 1));
    if (t.lo < -half || t.hi > half) return std::nullopt;
    return ntt::extend::Range{(t.lo - half) >> bits, (t.hi + half) >> bits};
  }
};

template <class T, std::size_t N, class... Options>
using RingWith = ntt::Ring<T::modulus, N, ntt::reduce::Custom<T>, Options...>;

}  // namespace features
