// A modulus known only at run time, with the constants that each word needs of it.
#pragma once

#include <bit>

#include "ntt/error.hpp"
#include "ntt/kernel/reduce_input.hpp"

NTT_DETAIL_BEGIN

/// 1/q is rounded to the nearest in integers, so the caller's rounding mode and traps play no part.
inline Constants<double> real_constants(std::uint64_t q) {
  const int shift = bit_length(q) + 52;
  const auto mantissa = static_cast<std::int64_t>(scaled_ratio(1, shift, q, true));
  const auto unit = std::bit_cast<double>(static_cast<std::uint64_t>(1023 - shift) << 52);
  return {static_cast<double>(static_cast<std::int64_t>(q)), 0, static_cast<double>(mantissa) * unit, 0};
}

/// One modulus, as each word sees it. A word that is too narrow for it must not be asked for.
class RuntimeModulus {
 public:
  RuntimeModulus() = default;
  explicit RuntimeModulus(std::uint64_t q)
      : narrow_(q < 1U << 30 ? make_divisor<std::uint32_t>(q) : Divisor<std::uint32_t>{}),
        wide_(make_divisor<std::uint64_t>(q)),
        real_(q < std::uint64_t{1} << 50 ? real_constants(q) : Constants<double>{}) {}

  [[nodiscard]] std::uint64_t value() const { return wide_.constants.q; }

  template <class Word>
  [[nodiscard]] const Divisor<Word>* divisor() const {
    if constexpr (sizeof(Word) == 4) {
      return &narrow_;
    } else {
      return &wide_;
    }
  }
  template <class Word>
  [[nodiscard]] const Constants<Word>* constants() const {
    if constexpr (std::is_floating_point_v<Word>) {
      return &real_;
    } else {
      return &divisor<Word>()->constants;
    }
  }

 private:
  Divisor<std::uint32_t> narrow_ = {};
  Divisor<std::uint64_t> wide_ = {};
  Constants<double> real_ = {};
};

inline void check_modulus(std::uint64_t q) {
  if (q < 2 || q >= lazy_limit) fail("the modulus must be at least 2 and below 2^62, but is ", q);
}

NTT_DETAIL_END
