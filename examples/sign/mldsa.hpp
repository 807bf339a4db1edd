// ML-DSA, as in FIPS 204, whose names these are. An example, not production cryptography.
#pragma once

#include <ntt/schemes/mldsa.hpp>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/branchless.hpp"
#include "common/symmetric.hpp"
#include "encoding.hpp"
#include "levels.hpp"
#include "sampling.hpp"

namespace dsa {

/// A seed, secret key or randomness of the wrong size, a malformed secret key, or a context above 255 bytes,
/// throws std::invalid_argument.
template <class Scheme>
class MlDsa {
  static constexpr std::size_t k = Scheme::k, l = Scheme::l;
  static constexpr std::uint32_t d = Scheme::d, eta = Scheme::eta, beta = Scheme::beta, omega = Scheme::omega;
  static constexpr std::uint32_t gamma1 = Scheme::gamma1, gamma2 = Scheme::gamma2;
  static constexpr std::size_t c_tilde_size = 8 * k;  // lambda / 4, at each level

  using SFormat = Format<eta, eta>;
  using ZFormat = Format<gamma1 - 1, gamma1>;
  using T0Format = Format<(1U << (d - 1)) - 1, 1U << (d - 1)>;
  using T1Format = Format<0, ((q - 1) >> d)>;
  using W1Format = Format<0, (q - 1) / (2 * gamma2) - 1>;

 public:
  static constexpr std::size_t public_key_size = 32 + k * T1Format::size;
  static constexpr std::size_t secret_key_size = 128 + (l + k) * SFormat::size + k * T0Format::size;
  static constexpr std::size_t signature_size = c_tilde_size + l * ZFormat::size + omega + k;

  /// Algorithm 6, from 32 secret bytes.
  static KeyPair generate(View seed) {
    check_size("ML-DSA", "seed", seed, 32);
    const Bytes seeds = shake256(join({seed, Bytes{std::uint8_t{k}, std::uint8_t{l}}}), 128);
    View rest = seeds;
    const View rho = take(rest, 32), secret_seed = take(rest, 64), key = take(rest, 32);
    const auto s1 = ntt::tabulate<l>([&](std::size_t i) { return sample_bounded<eta>(secret_seed, i); });
    const auto s2 = ntt::tabulate<k>([&](std::size_t i) { return sample_bounded<eta>(secret_seed, l + i); });

    const Vector<k> t = expand_a(rho) * s1 + s2;
    Vector<k> t1, t0;
    for (std::size_t i = 0; i < k; ++i) {
      const auto [high, low] = Scheme::power2round(t[i]);
      t1[i] = high;
      t0[i] = low;
    }

    const Bytes public_key = join({rho, T1Format::encode(t1)});
    const Bytes tr = shake256(public_key, 64);
    return {public_key, join({rho, key, tr, SFormat::encode(s1), SFormat::encode(s2), T0Format::encode(t0)})};
  }

  /// Algorithms 2 and 7. `randomness` is 32 fresh bytes, or 32 zeros for the deterministic variant.
  static Bytes sign(View secret_key, View message, View context, View randomness) {
    check_size("ML-DSA", "secret key", secret_key, secret_key_size);
    check_size("ML-DSA", "signature's randomness", randomness, 32);
    const View rho = take(secret_key, 32), key = take(secret_key, 32), tr = take(secret_key, 64);
    const Vector<l> s1 = SFormat::template take<l>(secret_key);
    const Vector<k> s2 = SFormat::template take<k>(secret_key);
    if ((if_norm_reaches(s1, eta + 1) | if_norm_reaches(s2, eta + 1)) != 0)
      throw std::invalid_argument("ML-DSA: the secret key is malformed: s1 or s2 is out of range");
    const Signer signer{.a_hat = expand_a(rho),
                        .s1_hat = ntt::forward(s1),
                        .s2_hat = ntt::forward(s2),
                        .t0_hat = ntt::forward(T0Format::template take<k>(secret_key))};
    const Bytes mu = hash_message(tr, message, context);
    const Bytes mask_seed = shake256(join({key, randomness, mu}), 64);
    // A round succeeds one time in five or so, and a nonce has 16 bits.
    for (std::size_t kappa = 0; kappa + l <= 1 << 16; kappa += l) {
      if (const auto signature = try_to_sign(signer, mu, expand_mask(mask_seed, kappa))) return *signature;
    }
    throw std::invalid_argument("ML-DSA: the secret key is malformed: it gives no signature");
  }

  /// Algorithms 3 and 8. A key or a signature of the wrong size is not valid.
  static bool verify(View public_key, View message, View context, View signature) {
    const Bytes mu = hash_message(shake256(public_key, 64), message, context);
    if (public_key.size() != public_key_size || signature.size() != signature_size) return false;
    const View rho = take(public_key, 32), c_tilde = take(signature, c_tilde_size);
    const Vector<k> t1 = T1Format::template take<k>(public_key);
    const Vector<l> z = ZFormat::template take<l>(signature);
    const std::optional<Vector<k>> hint = decode_hint<k>(signature, omega);
    if (!hint || if_norm_reaches(z, gamma1 - beta) != 0) return false;

    const Spectrum c_hat = ntt::forward(sample_in_ball(c_tilde, Scheme::tau));
    const auto t1_hat = ntt::tabulate<k>([&](std::size_t i) { return ntt::forward(t1[i] * (1 << d)); });
    const Vector<k> w = ntt::inverse(expand_a(rho) * ntt::forward(z) - c_hat * t1_hat);
    const auto w1 = ntt::tabulate<k>([&](std::size_t i) { return Scheme::use_hint((*hint)[i], w[i]); });
    return hash_commitment(mu, w1) == copy(c_tilde);
  }

 private:
  struct Signer {
    typename Scheme::MatrixNtt a_hat;
    std::array<Spectrum, l> s1_hat;
    std::array<Spectrum, k> s2_hat, t0_hat;
  };

  /// One round of Algorithm 7. It reveals whether it was rejected, but not by which bound.
  static std::optional<Bytes> try_to_sign(const Signer& signer, View mu, const Vector<l>& y) {
    const Vector<k> w = signer.a_hat * y;
    const Bytes c_tilde =
        hash_commitment(mu, ntt::tabulate<k>([&](std::size_t i) { return Scheme::decompose(w[i]).high; }));
    const Spectrum c_hat = ntt::forward(sample_in_ball(c_tilde, Scheme::tau));

    const Vector<l> z = y + ntt::inverse(c_hat * signer.s1_hat);
    const Vector<k> r = w - ntt::inverse(c_hat * signer.s2_hat);
    const Vector<k> ct0 = ntt::inverse(c_hat * signer.t0_hat);
    const auto r0 = ntt::tabulate<k>([&](std::size_t i) { return Scheme::decompose(r[i]).low; });
    const auto hint =
        ntt::tabulate<k>([&](std::size_t i) { return Scheme::make_hint(-ct0[i], r[i] + ct0[i]); });
    const auto ones = static_cast<std::int64_t>(ntt::squared_norm(hint));

    const Mask rejected = if_norm_reaches(z, gamma1 - beta) | if_norm_reaches(r0, gamma2 - beta) |
                          if_norm_reaches(ct0, gamma2) | if_less(omega, ones);
    if (rejected != 0) return std::nullopt;
    return join({c_tilde, ZFormat::encode(z), encode_hint(hint, omega)});
  }

  static Mask if_norm_reaches(const auto& vector, std::uint32_t bound) {
    return ~if_less(static_cast<std::int64_t>(ntt::norm(vector)), bound);
  }

  /// Algorithm 32.
  static typename Scheme::MatrixNtt expand_a(View rho) {
    return ntt::tabulate<k, l>(
        [&](std::size_t row, std::size_t column) { return sample_uniform(rho, row, column); });
  }

  /// Algorithm 34.
  static Vector<l> expand_mask(View seed, std::size_t kappa) {
    return ntt::tabulate<l>([&](std::size_t i) {
      return ntt::unpack<Poly, ZFormat::width>(shake256(with_nonce(seed, kappa + i), ZFormat::size), gamma1);
    });
  }

  static Bytes hash_message(View tr, View message, View context) {
    if (context.size() > 255) {
      throw std::invalid_argument("ML-DSA: a context has at most 255 bytes, but this one has " +
                                  std::to_string(context.size()));
    }
    return shake256(join({tr, Bytes{0, static_cast<std::uint8_t>(context.size())}, context, message}), 64);
  }

  static Bytes hash_commitment(View mu, const Vector<k>& w1) {
    return shake256(join({mu, W1Format::encode(w1)}), c_tilde_size);
  }
};

}  // namespace dsa
