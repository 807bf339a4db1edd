#include "ntruencrypt.hpp"

#include "common/packing.hpp"
#include "ring_clock.hpp"
#include "toolbox.hpp"

namespace kem {
namespace {

template <class Scheme>
struct Internals {
  using Poly = typename Scheme::Poly;
  using Ternary = typename Scheme::Ternary;
  static constexpr std::size_t n = Scheme::Ring::degree, block_size = NtruEncrypt<Scheme>::block_size;
  static constexpr std::size_t pairs = n / 2;

  static Bytes encode(const Poly& a) { return packed<11>(a); }
  static Poly decode(View bytes) { return take_unpacked<Poly, 11>(bytes); }

  static Ternary sample(View coins) { return Ternary::clamp(sample_fixed_weight<n>(coins, Scheme::d)); }

  static Trits<n> mask(const Poly& blinding) {
    const auto fields = unpack<n>(shake256(join({Bytes{2}, encode(blinding)}), 2 * n), 16);
    return tabulate<n>([&](std::size_t i) { return trit(fields[i]); });
  }

  // e = p r h + (m + mask), where r is a hash of the block and the key, and the mask one of p r h.
  static Bytes encrypt_block(View public_key, View block) {
    const Poly h = decode(public_key);
    const Ternary r = sample(shake256(join({Bytes{1}, block, public_key}), fixed_weight_bytes(n)));
    const Poly blinding = in_ring([&] { return Scheme::multiply(h, r); }) * Scheme::p;

    const auto triples = unpack<pairs>(join({block, Bytes{0}}), 3);
    Trits<n> m = mask(blinding);
    for (std::size_t i = 0; i < pairs; ++i) {
      m[2 * i] = trit(digit(m[2 * i]) + triples[i]);
      m[2 * i + 1] = trit(digit(m[2 * i + 1]) + divide<3>(triples[i]));
    }
    return encode(blinding + Poly::from(m));
  }

  // e f = p (r g + F m) + m is small enough to hold over the integers, and so is m modulo p.
  static Bytes decrypt_block(const Ternary& big_f, View ciphertext) {
    const Poly e = decode(ciphertext);
    const Poly a = e + in_ring([&] { return Scheme::multiply(e, big_f); }) * Scheme::p;
    const auto masked = tabulate<n>(
        [&](std::size_t i) { return trit(static_cast<std::uint32_t>(a.centered(i) + 3 * 1024)); });

    const Trits<n> hash = mask(e - Poly::from(masked));
    const auto m = [&](std::size_t i) { return modulo<3>(digit(masked[i]) + 3 - digit(hash[i])); };
    Bytes block = pack<pairs>(3, [&](std::size_t i) { return m(2 * i) + 3 * m(2 * i + 1); });
    block.resize(block_size);
    return block;
  }
};

// As a KEM, the secret is a random message.
template <class Scheme>
struct NtruEncryptKem : NtruEncrypt<Scheme> {
  using Pke = NtruEncrypt<Scheme>;
  static constexpr Sizes sizes{Pke::public_key_size, Pke::secret_key_size, Pke::ciphertext_size, 32};
  static constexpr OnTampering on_tampering = OnTampering::error;

  static Encapsulation encapsulate(View public_key, Random& random) {
    const Bytes secret = random.draw(sizes.shared_secret);
    return {Pke::encrypt(public_key, secret, random), secret};
  }

  static Bytes decapsulate(View secret_key, View ciphertext) {
    Bytes secret = Pke::decrypt(secret_key, ciphertext);
    if (secret.size() != sizes.shared_secret) throw Rejected();
    return secret;
  }
};

}  // namespace

template <class Scheme>
KeyPair NtruEncrypt<Scheme>::generate(Random& random) {
  using I = Internals<Scheme>;
  while (true) {
    const auto big_f = I::sample(random.draw(fixed_weight_bytes(n)));
    const auto g = I::sample(random.draw(fixed_weight_bytes(n)));
    if (const auto h = in_ring([&] { return Scheme::public_key(big_f, g); })) {
      const Bytes public_key = I::encode(*h);
      return {public_key, join({pack_trits(trits_of<n>(big_f)), public_key})};
    }
  }
}

template <class Scheme>
Bytes NtruEncrypt<Scheme>::encrypt(View public_key, View message, Random& random) {
  check_size("NTRUEncrypt", "public key", public_key, public_key_size);
  if (message.size() > max_message_size) {
    throw std::invalid_argument("NTRUEncrypt: a message has at most " + std::to_string(max_message_size) +
                                " bytes, but this one has " + std::to_string(message.size()));
  }
  Bytes block = join({random.draw(salt_size), Bytes{static_cast<std::uint8_t>(message.size())}, message});
  block.resize(block_size);
  return Internals<Scheme>::encrypt_block(public_key, block);
}

template <class Scheme>
Bytes NtruEncrypt<Scheme>::decrypt(View secret_key, View ciphertext) {
  using I = Internals<Scheme>;
  check_size("NTRUEncrypt", "secret key", secret_key, secret_key_size);
  check_size("NTRUEncrypt", "ciphertext", ciphertext, ciphertext_size);
  const auto big_f = Scheme::Ternary::clamp(take_trits<n>(secret_key));
  const View public_key = secret_key;

  const Bytes block = I::decrypt_block(big_f, ciphertext);
  const std::uint8_t size = block[salt_size];
  const View padded = View(block).last(max_message_size);
  Mask valid = if_equal(I::encrypt_block(public_key, block), ciphertext) & ~if_less(max_message_size, size);
  for (std::uint32_t i = 0; i < max_message_size; ++i) valid &= if_less(i, size) | if_equal(padded[i], 0);
  // All the checks end in one verdict. It is public, and so is a valid message's length.
  if (valid == 0) throw Rejected();
  return copy(padded.first(size));
}

template struct NtruEncrypt<ntt::schemes::NtruEncrypt443>;
template struct NtruEncrypt<ntt::schemes::NtruEncrypt743>;

std::vector<Kem> ntruencrypt_family() {
  using namespace ntt::schemes;
  return {{"ntruencrypt443", "NTRUEncrypt-443", Steps::of<NtruEncryptKem<NtruEncrypt443>>()},
          {"ntruencrypt743", "NTRUEncrypt-743", Steps::of<NtruEncryptKem<NtruEncrypt743>>()}};
}

}  // namespace kem
