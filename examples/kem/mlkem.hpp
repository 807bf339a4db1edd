// ML-KEM, as in FIPS 203, whose names these are. `in_ring` only lets the benchmark time the library.
#pragma once

#include <ntt/schemes/mlkem.hpp>

#include "kem.hpp"
#include "ring_clock.hpp"
#include "toolbox.hpp"

namespace kem {

template <class Scheme>
struct MlKem {
  using Poly = typename Scheme::Poly;
  using Spectrum = typename Scheme::Spectrum;
  using Vector = typename Scheme::Vector;
  using VectorNtt = typename Scheme::VectorNtt;
  static constexpr std::size_t n = Scheme::Ring::degree, k = Scheme::k;
  static constexpr std::uint32_t q = Scheme::Ring::modulus;

  static constexpr std::size_t vector_size = k * packed_size(n, 12);
  static constexpr Sizes sizes{vector_size + 32, 2 * vector_size + 96,
                               packed_size(n, k* Scheme::du + Scheme::dv), 32};
  static constexpr OnTampering on_tampering = OnTampering::other_secret;

  static Bytes encode(const VectorNtt& vector) {
    Bytes bytes;
    for (const Spectrum& entry : vector) append(bytes, pack(entry.values(), 12));
    return bytes;
  }

  static VectorNtt decode(View bytes) {
    return tabulate<k>([&](std::size_t) { return Spectrum::from_values(take_fields<n>(bytes, 12)); });
  }

  template <unsigned D>
  static Bytes encode_compressed(const Poly& a) {
    const Poly compressed = Scheme::template compress<D>(a);
    return pack(compressed.coefficients(), D);
  }

  template <unsigned D>
  static Poly take_decompressed(View& rest) {
    return Scheme::template decompress<D>(Poly::from(take_fields<n>(rest, D)));
  }

  static typename Scheme::MatrixNtt sample_matrix(View rho) {
    return tabulate<k>([&](std::size_t row) {
      return tabulate<k>([&](std::size_t column) {
        const Bytes place{static_cast<std::uint8_t>(column), static_cast<std::uint8_t>(row)};
        return Spectrum::from_values(sample_below<n>(q, 12, join({rho, place})));
      });
    });
  }

  static Poly sample_noise(View seed, std::size_t nonce, unsigned eta) {
    const Bytes stream = shake256(join({seed, Bytes{static_cast<std::uint8_t>(nonce)}}), 64 * eta);
    View rest = stream;
    return Poly::from(take_binomial<n>(rest, eta));
  }

  static Vector sample_vector(View seed, std::size_t first_nonce, unsigned eta) {
    return tabulate<k>([&](std::size_t i) { return sample_noise(seed, first_nonce + i, eta); });
  }

  /// Algorithm 14, K-PKE.Encrypt.
  static Bytes encrypt(View public_key, View message, View seed) {
    const VectorNtt t_hat = decode(public_key);
    const auto a_hat = sample_matrix(public_key.last(32));
    const Vector y = sample_vector(seed, 0, Scheme::eta1), e1 = sample_vector(seed, k, Scheme::eta2);
    const Poly e2 = sample_noise(seed, 2 * k, Scheme::eta2), mu = take_decompressed<1>(message);

    Vector ay;
    Poly ty;
    in_ring([&] {
      const VectorNtt y_hat = Scheme::forward(y);
      ay = Scheme::inverse(Scheme::transposed_matrix_vector_ntt(a_hat, y_hat));
      ty = ntt::inverse(Scheme::inner_product_ntt(t_hat, y_hat));
    });

    Bytes ciphertext;
    for (std::size_t i = 0; i < k; ++i) append(ciphertext, encode_compressed<Scheme::du>(ay[i] + e1[i]));
    append(ciphertext, encode_compressed<Scheme::dv>(ty + e2 + mu));
    return ciphertext;
  }

  /// Algorithm 15, K-PKE.Decrypt.
  static Bytes decrypt(const VectorNtt& s_hat, View ciphertext) {
    const Vector u = tabulate<k>([&](std::size_t) { return take_decompressed<Scheme::du>(ciphertext); });
    const Poly v = take_decompressed<Scheme::dv>(ciphertext);
    const Poly su =
        in_ring([&] { return ntt::inverse(Scheme::inner_product_ntt(s_hat, Scheme::forward(u))); });
    return encode_compressed<1>(v - su);
  }

  /// Algorithms 13 and 16, K-PKE.KeyGen and ML-KEM.KeyGen_internal.
  static KeyPair generate(Random& random) {
    const Bytes d_z = random.draw(64);
    const Bytes rho_sigma = sha3_512(join({View(d_z).first(32), Bytes{std::uint8_t{k}}}));
    const View rho = View(rho_sigma).first(32), sigma = View(rho_sigma).last(32);

    const auto a_hat = sample_matrix(rho);
    const Vector s = sample_vector(sigma, 0, Scheme::eta1), e = sample_vector(sigma, k, Scheme::eta1);

    VectorNtt s_hat, t_hat;
    in_ring([&] {
      s_hat = Scheme::forward(s);
      t_hat = Scheme::matrix_vector_ntt(a_hat, s_hat);
      for (std::size_t i = 0; i < k; ++i) t_hat[i] += ntt::forward(e[i]);
    });

    const Bytes public_key = join({encode(t_hat), rho});
    return {public_key, join({encode(s_hat), public_key, sha3_256(public_key), View(d_z).last(32)})};
  }

  /// Algorithm 17, ML-KEM.Encaps_internal, after the standard's check of the key.
  static Encapsulation encapsulate(View public_key, Random& random) {
    if (encode(decode(public_key)) != copy(public_key.first(vector_size))) {
      throw std::invalid_argument("ML-KEM: the public key holds a value that is not below 3329");
    }
    const Bytes message = random.draw(32);
    const Bytes key_seed = sha3_512(join({message, sha3_256(public_key)}));
    return {encrypt(public_key, message, View(key_seed).last(32)), copy(View(key_seed).first(32))};
  }

  /// Algorithm 18, ML-KEM.Decaps_internal, after the standard's check of the key.
  static Bytes decapsulate(View secret_key, View ciphertext) {
    const VectorNtt s_hat = decode(take(secret_key, vector_size));
    const View public_key = take(secret_key, sizes.public_key);
    const View key_hash = take(secret_key, 32), z = take(secret_key, 32);
    if (sha3_256(public_key) != copy(key_hash)) {
      throw std::invalid_argument("ML-KEM: the hash in the secret key is not that of its public key");
    }
    const Bytes message = decrypt(s_hat, ciphertext);
    const Bytes key_seed = sha3_512(join({message, key_hash}));
    const Mask valid = if_equal(ciphertext, encrypt(public_key, message, View(key_seed).last(32)));
    return select(valid, View(key_seed).first(32), shake256(join({z, ciphertext}), 32));
  }
};

}  // namespace kem
