// Reference arithmetic that shares nothing with the library. It needs no heap, exceptions or __int128.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace support {

/// Z_q[x]/(x^n + 1), or x^n - 1 when cyclic, for any q < 2^63.
struct Shape {
  std::uint64_t q;
  std::size_t n;
  bool cyclic = false;
};

/// x mod q, in [0, q).
template <std::integral T>
constexpr std::uint64_t residue(T x, std::uint64_t q) {
  const auto bits = static_cast<std::uint64_t>(+x);
  if (x > 0) return bits % q;
  return (q - (0 - bits) % q) % q;
}

/// An exact sum of products of 64-bit numbers, in 192 bits.
class WideSum {
 public:
  constexpr void add_product(std::uint64_t a, std::uint64_t b) {
    if (((a | b) >> 32) == 0) return add(a * b, 0);
    const std::uint64_t a0 = a & 0xffffffff, a1 = a >> 32, b0 = b & 0xffffffff, b1 = b >> 32;
    const std::uint64_t cross = a1 * b0 + (a0 * b0 >> 32);
    const std::uint64_t other = a0 * b1 + (cross & 0xffffffff);
    add(a * b, a1 * b1 + (cross >> 32) + (other >> 32));
  }

  [[nodiscard]] constexpr std::uint64_t mod(std::uint64_t q) const {
    return append(append(high_ % q, middle_, q), low_, q);
  }

 private:
  // The high half of a product is below 2^64 - 1, so it can take the carry.
  constexpr void add(std::uint64_t low, std::uint64_t high) {
    low_ += low;
    high += low_ < low ? 1 : 0;
    middle_ += high;
    high_ += middle_ < high ? 1 : 0;
  }

  // (rest * 2^64 + limb) mod q, by long division.
  static constexpr std::uint64_t append(std::uint64_t rest, std::uint64_t limb, std::uint64_t q) {
    if (rest == 0) return limb % q;
    for (int bit = 63; bit >= 0; --bit) {
      rest = 2 * rest + (limb >> bit & 1);
      rest -= rest >= q ? q : 0;
    }
    return rest;
  }

  std::uint64_t low_ = 0, middle_ = 0, high_ = 0;
};

constexpr std::uint64_t mul_mod(std::uint64_t a, std::uint64_t b, std::uint64_t q) {
  WideSum product;
  product.add_product(a, b);
  return product.mod(q);
}

constexpr std::uint64_t pow_mod(std::uint64_t base, std::uint64_t exponent, std::uint64_t q) {
  std::uint64_t power = 1 % q;
  for (; exponent != 0; exponent /= 2, base = mul_mod(base, base, q)) {
    if (exponent % 2 != 0) power = mul_mod(power, base, q);
  }
  return power;
}

/// Coefficient k of a * b, in n steps: a large ring can be checked at a few places.
constexpr std::uint64_t product_coefficient(Shape ring, std::span<const std::uint64_t> a,
                                            std::span<const std::uint64_t> b, std::size_t k) {
  const std::uint64_t *x = a.data(), *y = b.data();  // span's operator[] is slow at -O0
  WideSum direct, wrapped;
  for (std::size_t i = 0; i <= k; ++i) direct.add_product(x[i], y[k - i]);
  for (std::size_t i = k + 1; i < ring.n; ++i) wrapped.add_product(x[i], y[ring.n + k - i]);
  const std::uint64_t tail = wrapped.mod(ring.q);
  return (direct.mod(ring.q) + (ring.cyclic ? tail : ring.q - tail)) % ring.q;
}

/// sum += a * b, on residues in [0, q). `sum` must not overlap an operand.
constexpr void schoolbook_add(Shape ring, std::span<std::uint64_t> sum, std::span<const std::uint64_t> a,
                              std::span<const std::uint64_t> b) {
  for (std::size_t k = 0; k < ring.n; ++k) sum[k] = (sum[k] + product_coefficient(ring, a, b, k)) % ring.q;
}

/// out = a * b. `out` must not overlap an operand.
constexpr void schoolbook(Shape ring, std::span<std::uint64_t> out, std::span<const std::uint64_t> a,
                          std::span<const std::uint64_t> b) {
  for (std::size_t k = 0; k < ring.n; ++k) out[k] = product_coefficient(ring, a, b, k);
}

}  // namespace support
