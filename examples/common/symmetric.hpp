// Hashes and stream ciphers. Keys have 32 bytes. symmetric.cpp takes them from OpenSSL, and portable/ has
// them for processors that lack it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bytes.hpp"

namespace examples {

Bytes sha256(View message);
Bytes sha3_256(View message);
Bytes sha3_512(View message);
void shake128(Out output, View message);
void shake256(Out output, View message);

inline Bytes shake128(View message, std::size_t size) {
  Bytes output(size);
  shake128(output, message);
  return output;
}

inline Bytes shake256(View message, std::size_t size) {
  Bytes output(size);
  shake256(output, message);
  return output;
}

/// A seed of 32 bytes, and then the low byte of each number.
auto seed_and(View seed, auto... numbers) {
  std::array<std::uint8_t, 32 + sizeof...(numbers)> bytes{};
  auto next = std::copy_n(seed.begin(), 32, bytes.begin());
  ((*next++ = static_cast<std::uint8_t>(numbers)), ...);
  return bytes;
}

/// SHAKE128 of a seed and two bytes, for ntt::uniform. It gives the blocks that nearly always suffice, then
/// as many again, and then nothing. FIPS 203 and 204 allow such a limit: the chance to reach it is below
/// 2^-256.
template <std::size_t Blocks>
class Shake128Stream {
 public:
  // NOLINTNEXTLINE(*-member-init): the hash fills the output
  Shake128Stream(View seed, std::size_t first, std::size_t second) : seed_(seed_and(seed, first, second)) {}

  View operator()() {
    if (given_ == output_.size()) return {};
    given_ += piece;
    const Out output = Out(output_).first(given_);
    shake128(output, seed_);  // OpenSSL 3.0 cannot extend an output, so this starts again
    return output.last(piece);
  }

 private:
  static constexpr std::size_t piece = 168 * Blocks;
  std::array<std::uint8_t, 34> seed_;
  std::array<std::uint8_t, 2 * piece> output_;
  std::size_t given_ = 0;
};

/// The key stream of AES-256 from a big-endian counter.
Bytes aes256_ctr(View key, std::size_t size, const std::array<std::uint8_t, 16>& counter = {});

/// The key stream of the original ChaCha20, whose nonce has eight bytes.
Bytes chacha20(View key, const std::array<std::uint8_t, 8>& nonce, std::size_t size);

/// The first `Count` fields of SHAKE128(seed) that are below `limit`, which should be most of them.
/// The time depends on the seed.
template <std::size_t Count>
std::array<std::uint16_t, Count> sample_below(std::uint32_t limit, unsigned width, View seed) {
  constexpr std::size_t batch = 112;  // whole blocks of SHAKE128 at 12 bits, and whole bytes at any width
  // OpenSSL 3.0 cannot extend an output, so ask for more than the mean, and start again if that is short.
  for (std::size_t batches = (Count << width) / limit / batch + 1;; batches *= 2) {
    const Bytes stream = shake128(seed, packed_size(batches * batch, width));
    std::array<std::uint16_t, Count> accepted;
    std::size_t size = 0;
    for (View rest = stream; !rest.empty();) {
      for (const std::uint16_t field : take_fields<batch>(rest, width)) {
        accepted[size] = field;
        size += field < limit ? 1 : 0;
        if (size == Count) return accepted;
      }
    }
  }
}

}  // namespace examples
