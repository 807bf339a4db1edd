// NewHope (USENIX Security 2016) and NewHope-Simple. Alice's message is the public key, and Bob's the
// ciphertext. A key serves one exchange only.
#pragma once

#include <ntt/schemes/newhope.hpp>

#include "common/packing.hpp"
#include "kem.hpp"
#include "newhope_parts.hpp"
#include "ring_clock.hpp"

namespace kem::newhope {

// Bob has v, and Alice something close to it. Both ways to agree on a key take Bob's noise seed and his
// source of randomness, and give him a hint to send.
struct Agreement {
  Bytes hint, key;
};

// The hint says where each four coefficients lie in the lattice D4.
struct Reconciliation {
  static constexpr unsigned hint_width = 2;

  static Bytes help_rec(const auto& v, View dither) {
    std::array<std::uint32_t, n> hint;
    for (std::size_t i = 0; i < key_bits; ++i) {
      const auto x =
          tabulate<4>([&](std::size_t j) { return 8U * v[i + key_bits * j] + 4 * bit(dither, i); });
      std::uint32_t off_grid = 0;
      for (const std::uint32_t entry : x) off_grid += distance(entry, 2 * q * divide<2 * q>(entry + q));
      const Mask on_grid = if_less(off_grid, 2 * q);
      const auto y = tabulate<4>([&](std::size_t j) { return divide<2 * q>(x[j] + (q & on_grid)); });
      for (std::size_t j = 0; j < 3; ++j) hint[i + key_bits * j] = y[j] - y[3];
      hint[i + key_bits * 3] = 2 * y[3] + (1 & ~on_grid);
    }
    return pack<n>(hint_width, [&](std::size_t i) { return hint[i]; });
  }

  static Bytes recover(const auto& v, View hint) {
    const auto c = unpack<n>(hint, hint_width);
    return pack<key_bits>(1, [&](std::size_t i) {
      std::uint32_t sum = 0;
      for (std::size_t j = 0; j < 4; ++j) {
        const std::uint32_t steps = c[i + key_bits * 3] + (j < 3 ? 2U * c[i + key_bits * j] : 0);
        const std::uint32_t x = 8U * v[i + key_bits * j] + (16 - steps) * q;
        sum += distance(x, 8 * q * divide<8 * q>(x + 4 * q));
      }
      return if_less(sum, 8 * q);
    });
  }

  static Agreement offer(const auto& v, View noise_seed, Random& /*random*/) {
    const Bytes hint = help_rec(v, chacha20(noise_seed, {0, 0, 0, 0, 0, 0, 0, 3}, 32));
    return {hint, recover(v, hint)};
  }
};

// NewHope-Simple: the hint is the top three bits of v plus a key of Bob's choice.
struct Encryption {
  static constexpr unsigned hint_width = 3;

  template <class Poly>
  static Agreement offer(const Poly& v, View /*noise_seed*/, Random& random) {
    const Bytes key = sha3_256(random.draw(32));
    return {compressed<hint_width>(v + Poly::generate([&](std::size_t i) { return encode_key(key, i, q); })),
            key};
  }

  template <class Poly>
  static Bytes recover(const Poly& v, View hint) {
    return decode_key(v - ntt::decompress<Poly, hint_width>(hint), q);
  }
};

template <class Scheme, class Method>
struct NewHope {
  using Ring = typename Scheme::Ring;
  using Poly = typename Scheme::Poly;
  using Spectrum = typename Scheme::Spectrum;

  static constexpr std::size_t poly_size = packed_size(n, 14);
  static constexpr Sizes sizes{poly_size + 32, poly_size, poly_size + packed_size(n, Method::hint_width), 32};
  static constexpr OnTampering on_tampering = OnTampering::unnoticed;

  static Bytes encode(const Spectrum& a) { return packed<14>(Poly::from(Scheme::natural_values(a))); }
  static Spectrum take_spectrum(View& rest) {
    return Scheme::from_natural_values(take_unpacked<Spectrum, 14>(rest).values());
  }
  static Spectrum uniform(View seed) { return Scheme::from_natural_values(sample_uniform(seed)); }

  // The authors' transform takes its input in bit-reversed order, and they do not reorder the noise.
  static Spectrum transformed_noise(View seed, std::uint8_t nonce) {
    auto noise = sample_noise<Ring>(seed, nonce, Scheme::k).centered();
    ntt::bit_reverse(noise);
    const Poly poly = Poly::from(noise);
    return in_ring([&] { return ntt::forward(poly); });
  }

  static Bytes public_value(View uniform_seed, const Spectrum& secret, View noise_seed) {
    const Spectrum a = uniform(uniform_seed), e = transformed_noise(noise_seed, 1);
    return encode(in_ring([&]() -> Spectrum { return a * secret + e; }));
  }

  static Poly product(const Spectrum& a, const Spectrum& b) {
    return in_ring([&] { return ntt::inverse(a * b); });
  }

  static KeyPair generate(Random& random) {
    const Bytes uniform_seed = sha3_256(random.draw(32));
    const Bytes noise_seed = random.draw(32);
    const Spectrum s = transformed_noise(noise_seed, 0);
    return {join({public_value(uniform_seed, s, noise_seed), uniform_seed}), encode(s)};
  }

  static Encapsulation encapsulate(View public_key, Random& random) {
    const Spectrum b = take_spectrum(public_key);
    const View uniform_seed = public_key;
    const Bytes noise_seed = random.draw(32);
    const Spectrum t = transformed_noise(noise_seed, 0);
    const Poly v = product(b, t) + sample_noise<Ring>(noise_seed, 2, Scheme::k);
    const Agreement agreement = Method::offer(v, noise_seed, random);
    return {join({public_value(uniform_seed, t, noise_seed), agreement.hint}), sha3_256(agreement.key)};
  }

  static Bytes decapsulate(View secret_key, View ciphertext) {
    const Poly v = product(take_spectrum(ciphertext), take_spectrum(secret_key));
    return sha3_256(Method::recover(v, ciphertext));
  }
};

}  // namespace kem::newhope
