// ML-KEM-768 without its hashes: from the bytes that they leave to those of a key, a ciphertext or a message.
#pragma once

#include <algorithm>

#include "job.hpp"
#include "operands.hpp"

namespace bench::kem::bytes {

template <std::size_t Size>
using Bytes = std::array<std::uint8_t, Size>;

inline constexpr std::size_t key_size = 1152, ciphertext_size = 1088, stream_size = 504, noise_size = 128;

/// The peer reads and writes a little past the end of each.
struct Operands {
  support::Random random{1};
  /// Row by row, of the matrix that multiplies a vector: for encryption, that is the transposed one.
  alignas(64) std::array<Bytes<512>, k * k> streams = draw<decltype(streams)>(random, 0, 255);
  std::array<Bytes<noise_size>, 2 * k + 1> noise = draw<decltype(noise)>(random, 0, 255);
  /// With no byte above 207, every value is below q.
  Bytes<key_size + 64> key = draw<decltype(key)>(random, 0, 207);
  Bytes<ciphertext_size + 64> ciphertext = draw<decltype(ciphertext)>(random, 0, 255);
  Bytes<32> message = draw<decltype(message)>(random, 0, 255);
  alignas(64) Bytes<2 * key_size + 64> out{};
};

template <auto Step, std::size_t Size>
struct Work : Operands {
  void run() { Step(*this); }
  [[nodiscard]] support::Residues result() const { return {out.begin(), out.begin() + Size}; }
};

/// A Side has `generate`, `encrypt` and `decrypt`, which write to `out`. Decapsulation encrypts again what it
/// has decrypted.
template <class Side>
void decapsulate(Operands& operands) {
  Side::decrypt(operands);
  std::copy_n(operands.out.begin(), operands.message.size(), operands.message.begin());
  Side::encrypt(operands);
}

template <class Side>
using KeyGeneration = Work<Side::generate, 2 * key_size>;
template <class Side>
using Encapsulation = Work<Side::encrypt, ciphertext_size>;
template <class Side>
using Decapsulation = Work<decapsulate<Side>, ciphertext_size>;
template <class Side>
using Decryption = Work<Side::decrypt, 32>;

}  // namespace bench::kem::bytes
