// Polynomials with coefficients 0, 1 and -1, as NTRU and NTRUEncrypt sample and store them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "toolbox.hpp"

namespace kem {

template <std::size_t Count>
using Trits = std::array<std::int16_t, Count>;

/// x mod 3 as 0, 1 or -1, for x < 2^30.
constexpr std::int16_t trit(std::uint32_t x) {
  return static_cast<std::int16_t>(static_cast<int>(modulo<3>(x + 1)) - 1);
}

/// 0, 1 or 2 for 0, 1 or -1.
constexpr std::uint32_t digit(std::int64_t t) { return static_cast<std::uint32_t>((t & 3) - (t >> 1 & 1)); }

/// The first `Count` coefficients of an ntt::Small.
template <std::size_t Count, class Ternary>
Trits<Count> trits_of(const Ternary& a) {
  return tabulate<Count>([&](std::size_t i) { return static_cast<std::int16_t>(a.centered(i)); });
}

constexpr std::size_t packed_trits_size(std::size_t count) { return (count + 4) / 5; }

/// Five digits in base 3 to a byte, the lowest first.
Bytes pack_trits(std::span<const std::int16_t> trits);

template <std::size_t Count>
Trits<Count> take_trits(View& rest) {
  Trits<Count> trits;
  std::size_t i = 0;
  for (std::uint32_t byte : take(rest, packed_trits_size(Count))) {
    for (int k = 0; k < 5 && i < Count; ++k, byte = divide<3>(byte)) trits[i++] = trit(byte);
  }
  return trits;
}

/// Independent coefficients, one from each byte.
template <std::size_t Count>
Trits<Count> sample_iid(View bytes) {
  return tabulate<Count>([&](std::size_t i) { return trit(bytes[i]); });
}

/// Batcher's merge exchange: a network, whose comparisons are the same for every input.
void sort_branchless(std::span<std::int32_t> keys);

constexpr std::size_t fixed_weight_bytes(std::size_t count) { return packed_size(count, 30); }

/// `ones` coefficients 1 and as many -1, shuffled by sorting on 30 random bits each.
template <std::size_t Count>
Trits<Count> sample_fixed_weight(View bytes, std::size_t ones) {
  const auto fields = unpack<Count, std::uint32_t>(bytes, 30);
  auto keys = tabulate<Count>([&](std::size_t i) {
    const std::uint32_t tag = i < ones ? 1 : i < 2 * ones ? 2 : 0;
    return static_cast<std::int32_t>(4 * fields[i] + tag);
  });
  sort_branchless(keys);
  return tabulate<Count>([&](std::size_t i) { return trit(static_cast<std::uint32_t>(keys[i]) & 3); });
}

}  // namespace kem
