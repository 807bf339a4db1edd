// LAC, as in its authors' reference code of version v3a.
#pragma once

#include <ntt/schemes/lac.hpp>

#include "bch.hpp"
#include "common/packing.hpp"
#include "kem.hpp"
#include "lac_sampler.hpp"
#include "ring_clock.hpp"
#include "toolbox.hpp"

namespace kem {

template <class Scheme, std::size_t ParitySize, std::size_t SamplerWords>
struct LacKem {
  using Poly = typename Scheme::Poly;
  using Ternary = typename Scheme::Ternary;
  using Sampler = LacSampler<Ternary, Scheme::Ring::degree, Scheme::weight, SamplerWords>;
  static constexpr std::size_t n = Scheme::Ring::degree, message_size = Scheme::message_bytes;
  static constexpr std::uint32_t q = Scheme::Ring::modulus;
  static constexpr std::size_t code_bits = 8 * (message_size + ParitySize);  // each is sent twice

  static constexpr Sizes sizes{32 + n, 2 * Scheme::weight + 32 + n, n + code_bits, message_size};
  static constexpr OnTampering on_tampering = OnTampering::other_secret;

  static const Bch& code() {
    static const Bch bch(message_size, Scheme::correctable_errors);
    return bch;
  }

  static Bytes short_hash(View bytes) { return copy(View(sha256(bytes)).first(message_size)); }

  static Bytes encode(const Poly& a) { return packed<8>(a); }

  static Poly sample_uniform(View seed) {
    Bytes a = aes256_ctr(seed, n), spare = short_hash(seed);
    std::size_t used = 0;
    for (std::uint8_t& coefficient : a) {
      while (coefficient >= q) {
        if (used == spare.size()) {
          spare = short_hash(spare);
          used = 0;
        }
        coefficient = spare[used++];
      }
    }
    return Poly::from(a);
  }

  static Poly multiply(const Poly& a, const Ternary& s) {
    return in_ring([&] { return Scheme::multiply(a, s); });
  }

  static Bytes encrypt(View public_key, View message) {
    const View uniform_seed = take(public_key, 32);
    const Bytes seeds = aes256_ctr(sha256(join({message, uniform_seed})), 96);
    const auto sample = [&](std::size_t i) { return Sampler::ternary(View(seeds).subspan(32 * i, 32)); };
    const Ternary s = sample(0);
    const Poly c1 = multiply(sample_uniform(uniform_seed), s) + sample(1);
    const Poly e2 = sample(2);

    // The authors' code adds in a byte, where it overflows, and its ciphertexts depend on that.
    Bytes twice = code().encode(message);
    twice = join({twice, twice});
    const auto noisy = [&](std::size_t i) { return (e2[i] + times_bit(q / 2, twice, i)) & 0xff; };
    const Poly c2 = multiply(Poly::from(public_key), s) + Poly::from(tabulate<2 * code_bits>(noisy));
    return join({encode(c1), pack<2 * code_bits>(4, [&](std::size_t i) { return c2[i] >> 4; })});
  }

  static Bytes decrypt(const Ternary& s, View ciphertext) {
    const Poly c1 = Poly::from(take(ciphertext, n));
    const auto nibbles = unpack<2 * code_bits>(ciphertext, 4);
    const Poly c2 = Poly::from(tabulate<2 * code_bits>([&](std::size_t i) { return 16 * nibbles[i] + 8; }));
    const Poly d = c2 - multiply(c1, s);
    return code().decode(pack<code_bits>(1, [&](std::size_t i) {
      return if_less(distance(d[i], q / 2) + distance(d[i + code_bits], q / 2), q / 2 + 1);
    }));
  }

  static KeyPair generate(Random& random) {
    const Bytes seeds = aes256_ctr(random.draw(32), 96);
    View rest = seeds;
    const View uniform_seed = take(rest, 32);
    const auto s = Sampler::positions(take(rest, 32));
    const Poly b =
        multiply(sample_uniform(uniform_seed), Sampler::from_positions(s)) + Sampler::ternary(rest);
    const Bytes public_key = join({uniform_seed, encode(b)});
    return {public_key, join({pack(s, 16), public_key})};
  }

  static Encapsulation encapsulate(View public_key, Random& random) {
    const Bytes message = random.draw(message_size);
    return {encrypt(public_key, message), short_hash(message)};
  }

  // The rejection key is what the authors' comment describes. Their code hashes uninitialised memory.
  static Bytes decapsulate(View secret_key, View ciphertext) {
    const View secret = take(secret_key, 2 * Scheme::weight), public_key = secret_key;
    const Bytes message = decrypt(Sampler::from_positions(unpack<Scheme::weight>(secret, 16)), ciphertext);
    const Mask valid = if_equal(ciphertext, encrypt(public_key, message));
    return select(valid, short_hash(message), short_hash(join({sha256(secret), ciphertext})));
  }
};

using Lac128Kem = LacKem<ntt::schemes::Lac128, 8, 590>;
using Lac192Kem = LacKem<ntt::schemes::Lac192, 9, 495>;
using Lac256Kem = LacKem<ntt::schemes::Lac256, 23, 815>;

}  // namespace kem
