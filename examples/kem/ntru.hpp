// NTRU-HPS and NTRU-HRSS, as in round 3 of NIST's competition.
#pragma once

#include <ntt/schemes/ntru.hpp>

#include "common/packing.hpp"
#include "kem.hpp"
#include "ring_clock.hpp"
#include "ternary.hpp"
#include "toolbox.hpp"

namespace kem {

// Only coefficients 0 to n - 2 are ever sampled or stored.
template <class Scheme>
struct NtruKem {
  using Poly = typename Scheme::Poly;
  using Ternary = typename Scheme::Ternary;
  static constexpr std::size_t n = Scheme::Ring::degree;
  static constexpr std::uint32_t q = Scheme::Ring::modulus;
  static constexpr bool hrss = Scheme::is_hrss;

  static constexpr std::size_t poly_size = packed_size(n - 1, Scheme::log_q);
  static constexpr std::size_t sample_size = n - 1 + (hrss ? n - 1 : fixed_weight_bytes(n - 1));
  static constexpr Sizes sizes{poly_size, 2 * packed_trits_size(n - 1) + poly_size + 32, poly_size, 32};
  static constexpr OnTampering on_tampering = OnTampering::other_secret;

  static Bytes pack_s3(const Ternary& a) { return pack_trits(trits_of<n - 1>(a)); }

  static Bytes pack_q(Poly a) {
    a.set(n - 1, 0);
    Bytes bytes = packed<Scheme::log_q>(a);
    bytes.resize(poly_size);
    return bytes;
  }

  static Poly take_sq(View& rest) {
    Bytes bytes = copy(take(rest, poly_size));
    bytes.resize(ntt::packed_size<Poly, Scheme::log_q>);
    Poly a = ntt::unpack<Poly, Scheme::log_q>(bytes);
    a.set(n - 1, 0);
    return a;
  }

  // Public keys and ciphertexts are multiples of x - 1, which gives the last coefficient.
  static Poly unpack_sum_zero(View bytes) {
    Poly a = take_sq(bytes);
    int sum = 0;
    for (const int coefficient : a.coefficients()) sum += coefficient;
    a.set(n - 1, -sum);
    return a;
  }

  // HRSS wants neighbours to correlate positively, and negates every other coefficient if they do not.
  static Ternary sample_iid_plus(View bytes) {
    auto a = sample_iid<n - 1>(bytes);
    int correlation = 0;
    for (std::size_t i = 0; i + 1 < a.size(); ++i) correlation += a[i] * a[i + 1];
    const int sign = static_cast<int>(if_negative(correlation) | 1);
    for (std::size_t i = 0; i < a.size(); i += 2) a[i] = static_cast<std::int16_t>(a[i] * sign);
    return Ternary::clamp(a);
  }

  static Ternary sample_plain(View bytes) { return Ternary::clamp(sample_iid<n - 1>(bytes)); }
  static Ternary sample_fixed(View bytes) {
    return Ternary::clamp(sample_fixed_weight<n - 1>(bytes, Scheme::weight / 2));
  }

  static Poly times_x_minus_1(const Poly& a) {
    return Poly::generate([&](std::size_t i) { return a[i == 0 ? n - 1 : i - 1] - a[i]; });
  }

  // g is the sampled polynomial times this factor.
  static Poly times_g_factor(const Poly& a) { return (hrss ? times_x_minus_1(a) : a) * 3; }

  // A multiple of x - 1 that equals m in S3. In HPS, m is one already.
  static Poly lift(const Ternary& m) {
    if (!hrss) return m;
    // m + c Phi is zero at 1 modulo 3, and running sums divide it by x - 1.
    std::uint32_t m_at_1 = 0, sum = 0;
    for (std::size_t i = 0; i < n; ++i) m_at_1 += digit(m.centered(i));
    const std::uint32_t c = modulo<3>(2 * n * m_at_1);
    return times_x_minus_1(Poly::from(tabulate<n>([&](std::size_t i) {
      sum += digit(m.centered(i)) + c;
      return trit(2 * sum);
    })));
  }

  static Mask if_ternary(const Poly& r) {
    Mask valid = ~Mask{};
    for (const std::uint32_t coefficient : r.coefficients()) valid &= if_less((coefficient + 1) & (q - 1), 3);
    return valid;
  }

  static Mask if_fixed_weight(const Ternary& m) {
    std::uint32_t sum = 0, nonzero = 0;
    for (std::size_t i = 0; i < n; ++i) {
      sum += static_cast<std::uint32_t>(m.centered(i));
      nonzero += static_cast<std::uint32_t>(m.centered(i)) & 1;
    }
    return if_equal(sum, 0) & if_equal(nonzero, Scheme::weight);
  }

  static KeyPair generate(Random& random) {
    const Bytes coins = random.draw(sample_size);
    const View second = View(coins).subspan(n - 1);
    const Ternary f = hrss ? sample_iid_plus(coins) : sample_plain(coins);
    const Ternary g = hrss ? sample_iid_plus(second) : sample_fixed(second);

    // One reciprocal, of g f, gives both h = g / f and 1 / h.
    const auto times_f = [&](const Poly& a) { return Scheme::rq_mul(a, f); };
    const auto times_g = [&](const Poly& a) { return times_g_factor(Scheme::rq_mul(a, g)); };
    const Poly v = in_ring([&] { return Scheme::sq_inverse(times_g(f)); });
    const Poly h = in_ring([&] { return times_g(times_g(v)); });
    const Poly h_inverse = in_ring([&] { return Scheme::to_sq(times_f(times_f(v))); });
    const Ternary f_inverse = in_ring([&] { return Scheme::s3_inverse(f); });
    return {pack_q(h), join({pack_s3(f), pack_s3(f_inverse), pack_q(h_inverse), random.draw(32)})};
  }

  static Encapsulation encapsulate(View public_key, Random& random) {
    const Bytes coins = random.draw(sample_size);
    const View second = View(coins).subspan(n - 1);
    const Ternary r = sample_plain(coins);
    const Ternary m = hrss ? sample_plain(second) : sample_fixed(second);
    const Poly h = unpack_sum_zero(public_key);
    const Poly c = in_ring([&] { return Scheme::rq_mul(h, r); }) + lift(m);
    return {pack_q(c), sha3_256(join({pack_s3(r), pack_s3(m)}))};
  }

  static Bytes decapsulate(View secret_key, View ciphertext) {
    const Ternary f = Ternary::clamp(take_trits<n - 1>(secret_key));
    const Ternary f_inverse = Ternary::clamp(take_trits<n - 1>(secret_key));
    const Poly h_inverse = take_sq(secret_key);
    const View z = take(secret_key, 32);

    const Poly c = unpack_sum_zero(ciphertext);
    const Ternary m = in_ring([&] { return Scheme::s3_mul(Scheme::to_s3(Scheme::rq_mul(c, f)), f_inverse); });
    const Poly blinded = c - lift(m);
    const Poly r = in_ring([&] { return Scheme::sq_mul(blinded, h_inverse); });

    // Packing c again differs from the ciphertext only if a spare bit is set.
    Mask valid = if_equal(pack_q(c), ciphertext) & if_ternary(r);
    if (!hrss) valid &= if_fixed_weight(m);
    const Bytes accepted = sha3_256(join({pack_s3(Ternary::clamp(r.coefficients())), pack_s3(m)}));
    return select(valid, accepted, sha3_256(join({z, ciphertext})));
  }
};

}  // namespace kem
