#include "rlwr.hpp"

#include <bit>

#include <ntt/schemes/newhope.hpp>

#include "newhope_parts.hpp"
#include "ring_clock.hpp"

namespace kem {
namespace {

using newhope::n, newhope::q;
using Poly = ntt::schemes::NewHope1024::Poly;
using Rounded = std::array<std::uint32_t, n>;  // modulo p

Poly multiply(const Poly& a, const Poly& b) {
  return in_ring([&] { return a * b; });
}

struct Exchange : Rlwr {
  [[nodiscard]] unsigned width() const { return static_cast<unsigned>(std::bit_width(p - 1)); }

  // x mod p, for x < 2 p.
  [[nodiscard]] std::uint32_t wrap(std::uint32_t x) const { return select(if_less(x, p), x, x - p); }

  [[nodiscard]] Rounded round(const Poly& a) const {
    return tabulate<n>([&](std::size_t i) { return wrap(rescale<q>(a[i], p)); });
  }

  [[nodiscard]] Bytes encode(const Rounded& a) const {
    return pack<n>(width(), [&](std::size_t i) { return a[i]; });
  }

  // Messages are public, so these two may divide.
  [[nodiscard]] Rounded take_rounded(View& rest) const {
    const auto fields = take_fields<n>(rest, width());
    return tabulate<n>([&](std::size_t i) { return fields[i] % p; });
  }
  [[nodiscard]] Poly to_ring(const Rounded& a) const {
    if (form == Form::first) return Poly::from(a);
    return Poly::generate([&](std::size_t i) { return (a[i] * q + p / 2) / p; });
  }

  [[nodiscard]] Poly secret(View seed) const {
    return newhope::sample_noise<ntt::schemes::NewHope1024::Ring>(seed, 0, noise);
  }

  [[nodiscard]] Bytes public_value(View uniform_seed, const Poly& s) const {
    return encode(round(multiply(Poly::from(newhope::sample_uniform(uniform_seed)), s)));
  }

  [[nodiscard]] KeyPair generate(Random& random) const {
    const Bytes uniform_seed = sha3_256(random.draw(32));
    const Bytes secret_seed = random.draw(32);
    return {join({public_value(uniform_seed, secret(secret_seed)), uniform_seed}), secret_seed};
  }

  [[nodiscard]] Bytes encrypt(View public_key, View key, Random& random) const {
    const Poly b = to_ring(take_rounded(public_key));
    const View uniform_seed = public_key;
    const Poly t = secret(random.draw(32));

    Rounded c;
    if (form == Form::first) {
      c = round(multiply(b, t));
      for (std::size_t i = 0; i < n; ++i) c[i] = wrap(c[i] + newhope::encode_key(key, i, p));
    } else {
      c = round(multiply(b, t) +
                Poly::generate([&](std::size_t i) { return newhope::encode_key(key, i, q); }));
    }
    return join({public_value(uniform_seed, t), encode(c)});
  }

  [[nodiscard]] Bytes decrypt(View secret_key, View ciphertext) const {
    const Poly product = multiply(to_ring(take_rounded(ciphertext)), secret(secret_key));
    const Rounded c = take_rounded(ciphertext);
    if (form == Form::updated) return newhope::decode_key(to_ring(c) - product, q);
    const Rounded v = round(product);
    return newhope::decode_key(tabulate<n>([&](std::size_t i) { return wrap(c[i] + p - v[i]); }), p);
  }

  [[nodiscard]] Encapsulation encapsulate(View public_key, Random& random) const {
    const Bytes key = sha3_256(random.draw(32));
    return {encrypt(public_key, key, random), sha3_256(key)};
  }

  [[nodiscard]] Bytes decapsulate(View secret_key, View ciphertext) const {
    return sha3_256(decrypt(secret_key, ciphertext));
  }
};

}  // namespace

void Rlwr::check() const {
  if (p < 2 || p > q)
    throw std::invalid_argument("RLWR: p must be from 2 to 12289, not " + std::to_string(p));
  if (noise == 0 || noise % 16 != 0 || noise > 1024) {
    throw std::invalid_argument("RLWR: the noise must be a multiple of 16 from 16 to 1024, not " +
                                std::to_string(noise));
  }
}

Steps Rlwr::steps() const {
  check();
  const Exchange exchange{*this};
  const std::size_t poly_size = packed_size(n, exchange.width());
  return {{poly_size + 32, 32, 2 * poly_size, 32},
          OnTampering::unnoticed,
          std::bind_front(&Exchange::generate, exchange),
          std::bind_front(&Exchange::encapsulate, exchange),
          std::bind_front(&Exchange::decapsulate, exchange)};
}

std::size_t Rlwr::count_wrong_bits(Random& random) const {
  check();
  const Exchange exchange{*this};
  const KeyPair alice = exchange.generate(random);
  const Bytes sent = random.draw(32);
  const Bytes received = exchange.decrypt(alice.secret_key, exchange.encrypt(alice.public_key, sent, random));
  std::size_t wrong = 0;
  for (std::size_t k = 0; k < newhope::key_bits; ++k) wrong += bit(sent, k) ^ bit(received, k);
  return wrong;
}

std::vector<std::int32_t> Rlwr::differences(Random& random) const {
  check();
  const Exchange exchange{*this};
  const Poly a = Poly::from(newhope::sample_uniform(random.draw(32)));
  const Poly s = exchange.secret(random.draw(32));
  const Poly t = exchange.secret(random.draw(32));
  const auto shared = [&](const Poly& theirs, const Poly& own) {
    return exchange.round(multiply(exchange.to_ring(exchange.round(multiply(a, theirs))), own));
  };
  const Rounded c = shared(s, t);
  const Rounded v = shared(t, s);
  std::vector<std::int32_t> values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = static_cast<std::int32_t>(c[i] - v[i]);
  return values;
}

// The thesis settles on intervals of length 8. Its first form hides nothing, so only the simulation runs
// that.
std::vector<Kem> rlwr_family() {
  return {{"rlwr", "RLWR, updated form, p = 1536", Rlwr{Rlwr::Form::updated, q / 8}.steps()}};
}

}  // namespace kem
