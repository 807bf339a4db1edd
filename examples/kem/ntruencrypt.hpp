// NTRUEncrypt as public-key encryption: Algorithms 1 to 3 of Dai, Whyte and Zhang, "Optimizing
// polynomial convolution for NTRUEncrypt". The paper leaves the hashes and encodings open, so these are
// the example's own, and match no other program.
#pragma once

#include <cstddef>

#include <ntt/schemes/ntruencrypt.hpp>

#include "kem.hpp"
#include "ternary.hpp"

namespace kem {

/// For ntt::schemes::NtruEncrypt443 or NtruEncrypt743. Wrong lengths throw std::invalid_argument.
template <class Scheme>
struct NtruEncrypt {
  static constexpr std::size_t n = Scheme::Ring::degree;
  static constexpr std::size_t public_key_size = packed_size(n, 11), ciphertext_size = public_key_size;
  static constexpr std::size_t secret_key_size = packed_trits_size(n) + public_key_size;

  /// Two coefficients carry three bits of a block: the salt, one byte of length, the message, zeros.
  static constexpr std::size_t salt_size = 32, block_size = n / 2 * 3 / 8;
  static constexpr std::size_t max_message_size = block_size - salt_size - 1;

  static KeyPair generate(Random& random);
  static Bytes encrypt(View public_key, View message, Random& random);
  /// Throws `Rejected` unless the ciphertext is one that `encrypt` can make with this key.
  static Bytes decrypt(View secret_key, View ciphertext);
};

}  // namespace kem
