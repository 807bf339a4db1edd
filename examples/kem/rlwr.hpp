// NewHope-Simple with rounding in place of noise: chapter 5 of Weenink's thesis. It is an experiment with
// no security claim, and the byte encodings are the example's own.
#pragma once

#include <cstdint>
#include <vector>

#include "kem.hpp"

namespace kem {

struct Rlwr {
  enum class Form {
    first,    ///< Figure 15: rounded values are multiplied as they are. The ciphertext gives the key away.
    updated,  ///< Figure 16: they are first scaled back to q
  };

  Form form;
  std::uint32_t p;      ///< the modulus rounded to, from 2 to q
  unsigned noise = 16;  ///< secrets are binomial in [-noise, noise]; a multiple of 16, up to 1024

  /// Throws std::invalid_argument if p or the noise is out of range.
  void check() const;

  [[nodiscard]] Steps steps() const;

  /// Runs one exchange, and compares the two keys of 256 bits before they are hashed.
  [[nodiscard]] std::size_t count_wrong_bits(Random& random) const;

  /// Runs one exchange with no key in it. Bob's rounded coefficients less Alice's, each side in [0, p).
  [[nodiscard]] std::vector<std::int32_t> differences(Random& random) const;
};

}  // namespace kem
