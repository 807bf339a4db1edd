// SHA-256, as in FIPS 180-4.
#include <bit>

#include "../symmetric.hpp"

namespace examples {
namespace {

/// The first 32 bits of the fractions of the first primes' roots of this degree. A double has 17 bits to
/// spare.
template <std::size_t Count>
constexpr std::array<std::uint32_t, Count> fractions_of_roots(int degree) {
  std::array<std::uint32_t, Count> fractions{};
  for (unsigned p = 2, found = 0; found < Count; ++p) {
    unsigned divisor = 2;
    while (p % divisor != 0) ++divisor;
    if (divisor < p) continue;
    double root = p;
    for (int step = 0; step < 32; ++step)
      root = ((degree - 1) * root + p / (degree == 2 ? root : root * root)) / degree;
    fractions[found++] = static_cast<std::uint32_t>(static_cast<std::uint64_t>(root * 0x1p32));
  }
  return fractions;
}

using State = std::array<std::uint32_t, 8>;
constexpr State initial_state = fractions_of_roots<8>(2);
constexpr auto round_constants = fractions_of_roots<64>(3);

void compress(State& state, View block) {
  using std::rotr;
  std::array<std::uint32_t, 64> w{};
  for (std::size_t i = 0; i < 64; ++i) w[i / 4] = w[i / 4] << 8 | block[i];
  for (std::size_t t = 16; t < 64; ++t) {
    const std::uint32_t x = w[t - 15], y = w[t - 2];
    w[t] = w[t - 16] + (rotr(x, 7) ^ rotr(x, 18) ^ x >> 3) + w[t - 7] + (rotr(y, 17) ^ rotr(y, 19) ^ y >> 10);
  }
  State next = state;
  for (std::size_t t = 0; t < 64; ++t) {
    const auto [a, b, c, d, e, f, g, h] = next;
    const std::uint32_t t1 =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + round_constants[t] + w[t];
    const std::uint32_t t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    next = {t1 + t2, a, b, c, d + t1, e, f, g};
  }
  for (std::size_t i = 0; i < 8; ++i) state[i] += next[i];
}

}  // namespace

Bytes sha256(View message) {
  Bytes padded = copy(message);
  padded.push_back(0x80);
  padded.resize((padded.size() + 8 + 63) / 64 * 64);
  for (std::size_t i = 0; i < 8; ++i)
    padded[padded.size() - 1 - i] = static_cast<std::uint8_t>(std::uint64_t{message.size()} * 8 >> 8 * i);

  State state = initial_state;
  for (View rest = padded; !rest.empty();) compress(state, take(rest, 64));
  Bytes digest(32);
  for (std::size_t i = 0; i < 32; ++i)
    digest[i] = static_cast<std::uint8_t>(state[i / 4] >> (24 - i % 4 * 8));
  return digest;
}

}  // namespace examples
