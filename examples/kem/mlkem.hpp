// ML-KEM, as in FIPS 203, whose names these are.
#pragma once

#include "common/packing.hpp"
#include "kem.hpp"
#include "kpke.hpp"
#include "toolbox.hpp"

namespace kem {

/// What K-PKE samples from: the matrix from one seed, and the noise from another.
struct MlKemHashes {
  View rho, sigma;

  [[nodiscard]] Shake128Stream<3> xof(std::size_t i, std::size_t j) const { return {rho, i, j}; }

  template <unsigned Eta>
  [[nodiscard]] auto prf(std::size_t nonce) const {
    std::array<std::uint8_t, std::size_t{64} * Eta> bytes{};
    shake256(bytes, seed_and(sigma, nonce));
    return bytes;
  }
};

template <class Scheme>
struct MlKem {
  using Pke = KPke<Scheme>;
  static constexpr std::size_t key_size = Pke::key_size;
  static constexpr Sizes sizes{key_size + 32, 2 * key_size + 96, Pke::u_size + Pke::v_size, 32};
  static constexpr OnTampering on_tampering = OnTampering::other_secret;

  static Bytes encrypt(View public_key, View message, View seed) {
    Bytes ciphertext(sizes.ciphertext);
    Pke::encrypt(ciphertext, public_key.first(key_size), message, MlKemHashes{public_key.last(32), seed});
    return ciphertext;
  }

  /// Algorithm 16, ML-KEM.KeyGen_internal.
  static KeyPair generate(Random& random) {
    const Bytes d_z = random.draw(64);
    const Bytes rho_sigma = sha3_512(seed_and(d_z, Scheme::k));
    const MlKemHashes hashes{View(rho_sigma).first(32), View(rho_sigma).last(32)};
    Bytes t(key_size), s(key_size);
    Pke::generate(t, s, hashes);
    const Bytes public_key = join({t, hashes.rho});
    return {public_key, join({s, public_key, sha3_256(public_key), View(d_z).last(32)})};
  }

  /// Algorithm 17, ML-KEM.Encaps_internal, after the standard's check of the key.
  static Encapsulation encapsulate(View public_key, Random& random) {
    const View t = public_key.first(key_size);
    if (packed<12>(ntt::unpack<typename Scheme::VectorNtt, 12>(t)) != copy(t)) {
      throw std::invalid_argument("ML-KEM: the public key holds a value that is not below 3329");
    }
    const Bytes message = random.draw(32);
    const Bytes key_seed = sha3_512(join({message, sha3_256(public_key)}));
    return {encrypt(public_key, message, View(key_seed).last(32)), copy(View(key_seed).first(32))};
  }

  /// Algorithm 18, ML-KEM.Decaps_internal, after the standard's check of the key.
  static Bytes decapsulate(View secret_key, View ciphertext) {
    const View s = take(secret_key, key_size), public_key = take(secret_key, sizes.public_key);
    const View key_hash = take(secret_key, 32), z = take(secret_key, 32);
    if (sha3_256(public_key) != copy(key_hash)) {
      throw std::invalid_argument("ML-KEM: the hash in the secret key is not that of its public key");
    }
    Bytes message(32);
    Pke::decrypt(message, s, ciphertext);
    const Bytes key_seed = sha3_512(join({message, key_hash}));
    const Mask valid = if_equal(ciphertext, encrypt(public_key, message, View(key_seed).last(32)));
    return select(valid, View(key_seed).first(32), shake256(join({z, ciphertext}), 32));
  }
};

}  // namespace kem
