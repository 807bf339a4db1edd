// Saber, as in round 3 of NIST's competition.
#pragma once

#include <ntt/schemes/saber.hpp>

#include "common/packing.hpp"
#include "kem.hpp"
#include "ring_clock.hpp"
#include "toolbox.hpp"

namespace kem {

template <class Scheme>
struct SaberKem {
  using Poly = typename Scheme::Poly;
  using Secret = typename Scheme::Secret;
  using Vector = typename Scheme::Vector;
  using SecretVector = typename Scheme::SecretVector;
  static constexpr std::size_t n = Scheme::Ring::degree, l = Scheme::l;
  static constexpr unsigned eq = Scheme::epsilon_q, ep = Scheme::epsilon_p, et = Scheme::epsilon_t;
  static constexpr unsigned h1 = 1U << (eq - ep - 1), h2 = (1U << (ep - 2)) - (1U << (ep - et - 1)) + h1;

  static constexpr std::size_t public_size = packed_size(l * n, ep) + 32;
  static constexpr Sizes sizes{public_size, packed_size(l* n, eq) + public_size + 64,
                               packed_size(n, l* ep + et), 32};
  static constexpr OnTampering on_tampering = OnTampering::other_secret;

  static auto sample_matrix(View seed) {
    using Matrix = typename Scheme::Matrix;
    return ntt::unpack<Matrix, eq>(shake128(seed, ntt::packed_size<Matrix, eq>));
  }

  static SecretVector sample_secret(View seed) {
    return ntt::binomial<SecretVector>(shake128(seed, ntt::packed_size<SecretVector, Scheme::mu>));
  }

  // Decompression scales numbers modulo p up to q. Saber then adds h modulo p, and drops all but the top D
  // bits. That is compression, with its rounding taken back.
  template <unsigned D>
  static Bytes top_bits(const Poly& a, unsigned h) {
    const int offset = static_cast<int>(h << (eq - ep)) - (1 << (eq - D - 1));
    return compressed<D>(a + Poly::generate([&](std::size_t) { return offset; }));
  }

  static Bytes encrypt(View public_key, View message, View seed) {
    const auto b = take_decompressed<Vector, ep>(public_key);
    const auto a = sample_matrix(public_key);
    const SecretVector s = sample_secret(seed);
    const Vector product = in_ring([&] { return a * s; });
    const Poly v = in_ring([&] { return ntt::dot(b, s); });
    return join({compressed<ep>(product), top_bits<et>(v - ntt::decompress<Poly, 1>(message), h1)});
  }

  static Bytes decrypt(const SecretVector& s, View ciphertext) {
    const auto b = take_decompressed<Vector, ep>(ciphertext);
    const Poly v = in_ring([&] { return ntt::dot(b, s); });
    return top_bits<1>(v - ntt::decompress<Poly, et>(ciphertext), h2);
  }

  static KeyPair generate(Random& random) {
    const Bytes matrix_seed = shake128(random.draw(32), 32);
    const SecretVector s = sample_secret(random.draw(32));
    const Bytes z = random.draw(32);
    const auto a = sample_matrix(matrix_seed);
    const Vector product = in_ring([&] { return ntt::matvec_transposed(a, s); });

    const Bytes public_key = join({compressed<ep>(product), matrix_seed});
    return {public_key, join({packed<eq>(s), public_key, sha3_256(public_key), z})};
  }

  static Encapsulation encapsulate(View public_key, Random& random) {
    const Bytes message = sha3_256(random.draw(32));
    const Bytes key_seed = sha3_512(join({message, sha3_256(public_key)}));
    const Bytes ciphertext = encrypt(public_key, message, View(key_seed).last(32));
    return {ciphertext, sha3_256(join({View(key_seed).first(32), sha3_256(ciphertext)}))};
  }

  static Bytes decapsulate(View secret_key, View ciphertext) {
    const auto s =
        ntt::tabulate<l>([&](std::size_t) { return Secret::clamp(take_unpacked<Poly, eq>(secret_key)); });
    const View public_key = take(secret_key, sizes.public_key);
    const View key_hash = take(secret_key, 32), z = take(secret_key, 32);

    const Bytes message = decrypt(s, ciphertext);
    const Bytes key_seed = sha3_512(join({message, key_hash}));
    const Mask valid = if_equal(ciphertext, encrypt(public_key, message, View(key_seed).last(32)));
    return sha3_256(join({select(valid, View(key_seed).first(32), z), sha3_256(ciphertext)}));
  }
};

}  // namespace kem
