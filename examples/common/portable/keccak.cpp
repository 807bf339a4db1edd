// SHA-3 and SHAKE, as in FIPS 202.
#include <bit>

#include "../symmetric.hpp"

namespace examples {
namespace {

using State = std::array<std::uint64_t, 25>;  // lane (x, y) is at x + 5 y

/// Algorithm 5's shift register.
constexpr auto round_constants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned bits = 1;
  for (std::uint64_t& constant : constants) {
    for (unsigned j = 0; j < 7; ++j, bits = (bits << 1) ^ (bits >> 7) * 0x171)
      constant |= std::uint64_t{bits & 1} << ((1U << j) - 1);
  }
  return constants;
}();

constexpr std::size_t after_pi(std::size_t lane) {
  return lane / 5 + 5 * ((2 * (lane % 5) + 3 * (lane / 5)) % 5);
}

constexpr auto rotations = [] {
  std::array<int, 25> offsets{};
  std::size_t lane = 1;
  for (int t = 0; t < 24; ++t, lane = after_pi(lane)) offsets[lane] = (t + 1) * (t + 2) / 2 % 64;
  return offsets;
}();

void permute(State& a) {
  for (const std::uint64_t constant : round_constants) {
    std::array<std::uint64_t, 5> parity;
    State b;
#pragma GCC unroll 5
    for (std::size_t x = 0; x < 5; ++x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
#pragma GCC unroll 25
    for (std::size_t i = 0; i < 25; ++i)
      b[after_pi(i)] =
          std::rotl(a[i] ^ parity[(i + 4) % 5] ^ std::rotl(parity[(i + 1) % 5], 1), rotations[i]);
#pragma GCC unroll 25
    for (std::size_t i = 0; i < 25; ++i)
      a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
    a[0] ^= constant;
  }
}

/// `suffix` holds the domain's bits, and the first of the padding.
void sponge(std::size_t rate, std::uint8_t suffix, Out output, View message) {
  State state{};
  const auto absorb = [&](std::size_t at, std::uint64_t byte) { state[at / 8] ^= byte << at % 8 * 8; };
  std::size_t at = 0;
  for (const std::uint8_t byte : message) {
    absorb(at++, byte);
    if (at < rate) continue;
    permute(state);
    at = 0;
  }
  absorb(at, suffix);
  absorb(rate - 1, 0x80);

  at = rate;
  for (std::uint8_t& byte : output) {
    if (at == rate) {
      permute(state);
      at = 0;
    }
    byte = static_cast<std::uint8_t>(state[at / 8] >> at % 8 * 8);
    ++at;
  }
}

Bytes sha3(View message, std::size_t size) {
  Bytes digest(size);
  sponge(sizeof(State) - 2 * size, 0x06, digest, message);
  return digest;
}

}  // namespace

Bytes sha3_256(View message) { return sha3(message, 32); }
Bytes sha3_512(View message) { return sha3(message, 64); }
void shake128(Out output, View message) { sponge(168, 0x1f, output, message); }
void shake256(Out output, View message) { sponge(136, 0x1f, output, message); }

}  // namespace examples
