// Saber, as in round 3 of NIST's competition.
#pragma once

#include <ntt/schemes/saber.hpp>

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

  static Vector take_vector(View& rest, unsigned width) {
    return tabulate<l>([&](std::size_t) { return Poly::from(take_fields<n>(rest, width)); });
  }

  static typename Scheme::Matrix sample_matrix(View seed) {
    const Bytes stream = shake128(seed, packed_size(l * l * n, eq));
    View rest = stream;
    return tabulate<l>([&](std::size_t) { return take_vector(rest, eq); });
  }

  static SecretVector sample_secret(View seed) {
    const Bytes stream = shake128(seed, packed_size(l * n, Scheme::mu));
    View rest = stream;
    return tabulate<l>([&](std::size_t) { return Secret::clamp(take_binomial<n>(rest, Scheme::mu / 2)); });
  }

  static Bytes round_to_p(const Vector& vector) {
    Bytes bytes;
    for (const Poly& a : vector)
      append(bytes, pack<n>(ep, [&](std::size_t i) { return (a[i] + h1) >> (eq - ep); }));
    return bytes;
  }

  static Bytes encrypt(View public_key, View message, View seed) {
    const Vector b = take_vector(public_key, ep);
    const auto a = sample_matrix(public_key);
    const SecretVector s = sample_secret(seed);
    const Vector product = in_ring([&] { return Scheme::matrix_vector_mul(a, s); });
    const Poly v = in_ring([&] { return Scheme::inner_prod(b, s); });
    const auto masked = [&](std::size_t i) {
      return (v[i] + h1 - (bit(message, i) << (ep - 1))) >> (ep - et);
    };
    return join({round_to_p(product), pack<n>(et, masked)});
  }

  static Bytes decrypt(const SecretVector& s, View ciphertext) {
    const Vector b = take_vector(ciphertext, ep);
    const auto c = unpack<n, std::uint32_t>(ciphertext, et);
    const Poly v = in_ring([&] { return Scheme::inner_prod(b, s); });
    return pack<n>(1, [&](std::size_t i) { return (v[i] + h2 - (c[i] << (ep - et))) >> (ep - 1); });
  }

  static KeyPair generate(Random& random) {
    const Bytes matrix_seed = shake128(random.draw(32), 32);
    const SecretVector s = sample_secret(random.draw(32));
    const Bytes z = random.draw(32);
    const auto a = sample_matrix(matrix_seed);
    const Vector product = in_ring([&] { return Scheme::transposed_matrix_vector_mul(a, s); });

    const Bytes public_key = join({round_to_p(product), matrix_seed});
    const Bytes secret = pack<l * n>(eq, [&](std::size_t i) { return s[i / n].centered(i % n); });
    return {public_key, join({secret, public_key, sha3_256(public_key), z})};
  }

  static Encapsulation encapsulate(View public_key, Random& random) {
    const Bytes message = sha3_256(random.draw(32));
    const Bytes key_seed = sha3_512(join({message, sha3_256(public_key)}));
    const Bytes ciphertext = encrypt(public_key, message, View(key_seed).last(32));
    return {ciphertext, sha3_256(join({View(key_seed).first(32), sha3_256(ciphertext)}))};
  }

  static Bytes decapsulate(View secret_key, View ciphertext) {
    const auto s = tabulate<l>([&](std::size_t) { return Secret::clamp(take_fields<n>(secret_key, eq)); });
    const View public_key = take(secret_key, sizes.public_key);
    const View key_hash = take(secret_key, 32), z = take(secret_key, 32);

    const Bytes message = decrypt(s, ciphertext);
    const Bytes key_seed = sha3_512(join({message, key_hash}));
    const Mask valid = if_equal(ciphertext, encrypt(public_key, message, View(key_seed).last(32)));
    return sha3_256(join({select(valid, View(key_seed).first(32), z), sha3_256(ciphertext)}));
  }
};

}  // namespace kem
