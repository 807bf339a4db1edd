// ML-KEM, as in FIPS 203.
#include <ntt/schemes/mlkem.hpp>

#include "kem.hpp"
#include "ring_clock.hpp"
#include "toolbox.hpp"

namespace kem {
namespace {

template <class Scheme>
struct MlKem {
  using Poly = typename Scheme::Poly;
  using Spectrum = typename Scheme::Spectrum;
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

  static Bytes compress(const Poly& a, unsigned d) {
    return pack<n>(d, [&](std::size_t i) { return rescale<q>(a[i], 1U << d); });
  }

  static Poly take_decompressed(View& rest, unsigned d) {
    const auto fields = take_fields<n>(rest, d);
    return Poly::generate([&](std::size_t i) { return (fields[i] * q + (1U << (d - 1))) >> d; });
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

  static VectorNtt sample_transformed(View seed, std::size_t first_nonce) {
    const auto noise =
        tabulate<k>([&](std::size_t i) { return sample_noise(seed, first_nonce + i, Scheme::eta1); });
    return in_ring([&] { return Scheme::forward(noise); });
  }

  static Bytes encrypt(View public_key, View message, View seed) {
    const VectorNtt t = decode(public_key);
    const auto a = sample_matrix(public_key.last(32));
    const VectorNtt y = sample_transformed(seed, 0);
    const auto u = in_ring([&] { return Scheme::inverse(Scheme::transposed_matrix_vector_ntt(a, y)); });
    const Poly v = in_ring([&] { return ntt::inverse(Scheme::inner_product_ntt(t, y)); });

    Bytes ciphertext;
    for (std::size_t i = 0; i < k; ++i) {
      append(ciphertext, compress(u[i] + sample_noise(seed, k + i, Scheme::eta2), Scheme::du));
    }
    const Poly mu = Poly::generate([&](std::size_t i) { return times_bit((q + 1) / 2, message, i); });
    append(ciphertext, compress(v + sample_noise(seed, 2 * k, Scheme::eta2) + mu, Scheme::dv));
    return ciphertext;
  }

  static Bytes decrypt(const VectorNtt& s, View ciphertext) {
    const auto u = tabulate<k>([&](std::size_t) { return take_decompressed(ciphertext, Scheme::du); });
    const Poly v = take_decompressed(ciphertext, Scheme::dv);
    return compress(
        v - in_ring([&] { return ntt::inverse(Scheme::inner_product_ntt(s, Scheme::forward(u))); }), 1);
  }

  static KeyPair generate(Random& random) {
    const Bytes d_z = random.draw(64);
    const Bytes rho_sigma = sha3_512(join({View(d_z).first(32), Bytes{std::uint8_t{k}}}));
    const View rho = View(rho_sigma).first(32), sigma = View(rho_sigma).last(32);

    const auto a = sample_matrix(rho);
    const VectorNtt s = sample_transformed(sigma, 0), e = sample_transformed(sigma, k);
    VectorNtt t = in_ring([&] { return Scheme::matrix_vector_ntt(a, s); });
    for (std::size_t i = 0; i < k; ++i) t[i] += e[i];

    const Bytes public_key = join({encode(t), rho});
    return {public_key, join({encode(s), public_key, sha3_256(public_key), View(d_z).last(32)})};
  }

  static Encapsulation encapsulate(View public_key, Random& random) {
    if (encode(decode(public_key)) != copy(public_key.first(vector_size))) {
      throw std::invalid_argument("ML-KEM: the public key holds a value that is not below 3329");
    }
    const Bytes message = random.draw(32);
    const Bytes key_seed = sha3_512(join({message, sha3_256(public_key)}));
    return {encrypt(public_key, message, View(key_seed).last(32)), copy(View(key_seed).first(32))};
  }

  static Bytes decapsulate(View secret_key, View ciphertext) {
    const VectorNtt s = decode(take(secret_key, vector_size));
    const View public_key = take(secret_key, sizes.public_key);
    const View key_hash = take(secret_key, 32), z = take(secret_key, 32);
    if (sha3_256(public_key) != copy(key_hash)) {
      throw std::invalid_argument("ML-KEM: the hash in the secret key is not that of its public key");
    }
    const Bytes message = decrypt(s, ciphertext);
    const Bytes key_seed = sha3_512(join({message, key_hash}));
    const Mask valid = if_equal(ciphertext, encrypt(public_key, message, View(key_seed).last(32)));
    return select(valid, View(key_seed).first(32), shake256(join({z, ciphertext}), 32));
  }
};

}  // namespace

std::vector<Kem> mlkem_family() {
  using namespace ntt::schemes;
  return {{"mlkem512", "ML-KEM-512", Steps::of<MlKem<MlKem512>>()},
          {"mlkem768", "ML-KEM-768", Steps::of<MlKem<MlKem768>>()},
          {"mlkem1024", "ML-KEM-1024", Steps::of<MlKem<MlKem1024>>()}};
}

}  // namespace kem
