// Solinas's reduction modulo ML-DSA's prime, as a reducer of one's own.
#pragma once

#include <cstdint>
#include <ntt/extend.hpp>

/// q = 2^23 - 2^13 + 1, so the bits from 23 up fold down as 2^13 - 1 times themselves. A fold takes off ten.
struct Solinas {
  using Word = std::int64_t;
  static constexpr const char* name = "solinas";
  static constexpr std::uint64_t modulus = 8380417;
  static constexpr std::uint64_t factor = 1;

  static constexpr int folds = 3;
  static constexpr Word low_bits = (1 << 23) - 1;

  static constexpr ntt::extend::Value fold(ntt::extend::Value x) {
    const ntt::extend::Value high = x >> 23;
    return (x & low_bits) + (high << 13) - high;
  }

  static constexpr ntt::extend::Value reduce(ntt::extend::Product t) {
    ntt::extend::Value x = t.bits(0);
    for (int i = 0; i < folds; ++i) x = fold(x);
    return x;
  }
};
