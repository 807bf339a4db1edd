// AES-256 in counter mode, as in FIPS 197. The S-box is computed, four bytes at a time, since an address in a
// table would depend on the key. That is slow.
#include <bit>

#include "../symmetric.hpp"

namespace examples {
namespace {

using Column = std::uint32_t;  // row i is its byte i, from the lowest
constexpr Column ones = 0x01010101;
constexpr std::size_t rounds = 14;

Column column_at(View bytes, std::size_t c) {
  Column column = 0;
  for (std::size_t row = 0; row < 4; ++row) column |= Column{bytes[4 * c + row]} << 8 * row;
  return column;
}

Column times_x(Column a) { return (a & 0x7f * ones) << 1 ^ (a >> 7 & ones) * 0x1b; }

/// Byte by byte, in the field of 256 elements.
Column multiply(Column a, Column b) {
  Column product = 0;
  for (int bit = 0; bit < 8; ++bit, a = times_x(a)) product ^= a & (b >> bit & ones) * 0xff;
  return product;
}

Column substitute(Column a) {
  const auto square = [](Column x) { return multiply(x, x); };
  const Column a2 = square(a), a3 = multiply(a2, a), a12 = square(square(a3));
  const Column a240 = square(square(square(square(multiply(a12, a3)))));
  Column inverse = multiply(multiply(a240, a12), a2), result = 0x63 * ones;
  for (int turn = 0; turn < 5; ++turn) {
    result ^= inverse;
    inverse = (inverse & 0x7f * ones) << 1 | (inverse >> 7 & ones);
  }
  return result;
}

Column mix(Column a) {
  const Column next = std::rotr(a, 8);
  return times_x(a ^ next) ^ next ^ std::rotr(a ^ next, 16);
}

using RoundKeys = std::array<Column, 4 * (rounds + 1)>;

RoundKeys expand(View key) {
  RoundKeys w;
  for (std::size_t i = 0; i < 8; ++i) w[i] = column_at(key, i);
  for (std::size_t i = 8; i < w.size(); ++i) {
    const Column last = i % 4 == 0 ? substitute(w[i - 1]) : w[i - 1];
    w[i] = w[i - 8] ^ (i % 8 == 0 ? std::rotr(last, 8) ^ Column{1} << (i / 8 - 1) : last);
  }
  return w;
}

std::array<Column, 4> encrypt(const RoundKeys& w, View block) {
  auto state = tabulate<4>([&](std::size_t c) { return column_at(block, c) ^ w[c]; });
  for (std::size_t round = 1; round <= rounds; ++round) {
    state = tabulate<4>([&](std::size_t c) {
      Column shifted = 0;
      for (std::size_t row = 0; row < 4; ++row) shifted |= state[(c + row) % 4] & Column{0xff} << 8 * row;
      const Column substituted = substitute(shifted);
      return (round < rounds ? mix(substituted) : substituted) ^ w[4 * round + c];
    });
  }
  return state;
}

}  // namespace

Bytes aes256_ctr(View key, std::size_t size, const std::array<std::uint8_t, 16>& counter) {
  check_size("AES-256", "key", key, 32);
  const RoundKeys w = expand(key);
  auto block = counter;
  Bytes stream(size);
  for (std::size_t done = 0; done < size; done += 16) {
    const auto columns = encrypt(w, block);
    for (std::size_t i = 0; i < 16 && done + i < size; ++i)
      stream[done + i] = static_cast<std::uint8_t>(columns[i / 4] >> i % 4 * 8);
    unsigned carry = 1;
    for (std::size_t i = 16; i-- > 0; carry >>= 8) block[i] = static_cast<std::uint8_t>(carry += block[i]);
  }
  return stream;
}

}  // namespace examples
