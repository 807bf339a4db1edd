// LAC's error-correcting code: binary BCH, narrow-sense, shortened and systematic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "toolbox.hpp"

namespace kem {

/// A codeword is the message, the parity, and zeros to fill the room of t field elements. Unlike elsewhere,
/// its bits run from the top of each byte, the highest power of x first. No branch or index depends on a
/// message or an error.
class Bch {
 public:
  /// Works in GF(2^8) for a message of 16 bytes, and in GF(2^9) for one of 32.
  Bch(std::size_t message_size, unsigned correctable_errors);

  [[nodiscard]] std::size_t codeword_size() const {
    return message_size_ + packed_size(errors_, field_bits_);
  }
  [[nodiscard]] Bytes encode(View message) const;
  /// The message, if at most `correctable_errors` bits are wrong. Otherwise some other string of its size.
  [[nodiscard]] Bytes decode(View received) const;

 private:
  using Element = std::uint32_t;  // of the field: a polynomial in alpha, one bit a coefficient
  using Elements = std::vector<Element>;

  [[nodiscard]] std::size_t parity_bits() const { return generator_.size() - 1; }
  [[nodiscard]] std::size_t code_bits() const { return 8 * message_size_ + parity_bits(); }
  [[nodiscard]] Element multiply(Element a, Element b) const;
  [[nodiscard]] Elements syndromes(View received) const;
  [[nodiscard]] Elements error_locator(const Elements& syndrome) const;

  std::size_t message_size_, errors_;
  unsigned field_bits_;
  std::size_t order_;  // of alpha
  Element field_polynomial_;
  Elements powers_;     // of alpha, to a little past its order
  Elements generator_;  // zeros and ones, the highest power first
};

}  // namespace kem
