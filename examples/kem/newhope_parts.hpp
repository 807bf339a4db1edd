// What NewHope shares with the RLWR exchange that is modelled on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ntt/ntt.hpp>

#include "toolbox.hpp"

namespace kem::newhope {

inline constexpr std::size_t n = 1024;
inline constexpr std::uint32_t q = 12289;

/// Bit i of a key rides on coefficients i + key_bits j, for j < 4.
inline constexpr std::size_t key_bits = n / 4;

/// Uniform modulo q, but not yet reduced.
inline std::array<std::uint16_t, n> sample_uniform(View seed) { return sample_below<n>(5 * q, 16, seed); }

/// Centred binomial noise in [-k, k], for k a multiple of 16.
template <class Ring>
ntt::Poly<Ring> sample_noise(View seed, std::uint8_t nonce, unsigned k) {
  using Part = ntt::Small<Ring, 16>;
  const Bytes stream = chacha20(seed, {nonce}, packed_size(n, 2 * k));
  ntt::Poly<Ring> noise;
  for (View rest = stream; !rest.empty();)
    noise += ntt::binomial<Part>(take(rest, ntt::packed_size<Part, 32>));
  return noise;
}

/// What coefficient i gains from the key: zero, or half the modulus.
inline std::uint32_t encode_key(View key, std::size_t i, std::uint32_t modulus) {
  return times_bit(modulus / 2, key, i % key_bits);
}

/// A bit is 1 when its four residues are nearer to half the modulus than a quarter of it, on average.
template <class Residues>
Bytes decode_key(const Residues& residues, std::uint32_t modulus) {
  return pack<key_bits>(1, [&](std::size_t i) {
    std::uint32_t sum = 0;
    for (std::size_t j = 0; j < 4; ++j) sum += distance(residues[i + key_bits * j], modulus / 2);
    return if_less(sum, modulus);
  });
}

}  // namespace kem::newhope
