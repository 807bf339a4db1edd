// Reducers that a user might write.
#pragma once

#include <cstdint>
#include <ntt/extend.hpp>

#include "../../../examples/reducer/solinas.hpp"

namespace features {

/// Signed Montgomery reduction.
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
};

/// Barrett's reduction. Its two products wrap, and their difference is right all the same.
template <class T, std::uint64_t Q>
struct OwnBarrett {
  using Word = T;
  static constexpr int shift = ntt::detail::bit_length(Q) - 2;
  static constexpr const char* name = "own";
  static constexpr std::uint64_t modulus = Q, factor = 1;

  static constexpr ntt::extend::Value reduce(ntt::extend::Product t) {
    constexpr auto reciprocal = static_cast<T>(ntt::detail::power_of_two(int{8 * sizeof(T)} + shift) / Q);
    return t.bits(0) - Q * mul_high(t.bits(shift), reciprocal);
  }
};

template <class T, std::size_t N, class... Options>
using RingWith = ntt::Ring<T::modulus, N, ntt::reduce::Custom<T>, Options...>;

}  // namespace features
