// ML-DSA's polynomials from seeds (FIPS 204, section 7.3). Which bytes a sampler rejects is public.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "common/branchless.hpp"
#include "common/symmetric.hpp"
#include "encoding.hpp"

namespace dsa {

/// The output of SHAKE256, a byte at a time.
class Stream {
 public:
  explicit Stream(Bytes seed) : seed_(std::move(seed)) {}

  std::uint32_t next() {
    // OpenSSL 3.0 cannot extend an output, so ask again for a longer one.
    if (used_ == output_.size()) output_ = shake256(seed_, 2 * used_ + 272);
    return output_[used_++];
  }

 private:
  Bytes seed_, output_;
  std::size_t used_ = 0;
};

/// The seed and two bytes, low byte first.
inline Bytes with_nonce(View seed, std::size_t nonce) {
  return join({seed, Bytes{static_cast<std::uint8_t>(nonce), static_cast<std::uint8_t>(nonce >> 8)}});
}

/// Algorithm 30, RejNTTPoly: a uniform transform.
inline Spectrum sample_uniform(View rho, std::size_t row, std::size_t column) {
  return ntt::uniform<Spectrum, 24>(Shake128Stream<5>(rho, column, row));
}

/// Algorithm 31, RejBoundedPoly: coefficients in [-Eta, Eta].
template <unsigned Eta>
Poly sample_bounded(View seed, std::size_t nonce) {
  constexpr std::uint32_t choices = 2 * Eta + 1, limit = 16 / choices * choices;
  Stream stream(with_nonce(seed, nonce));
  std::array<std::int64_t, n> numbers;
  for (std::size_t size = 0; size < n;) {
    const std::uint32_t byte = stream.next();
    for (const std::uint32_t half : {byte & 15, byte >> 4}) {
      if (size < n && half < limit) numbers[size++] = std::int64_t{Eta} - modulo<choices>(half);
    }
  }
  return Poly::from(numbers);
}

/// Algorithm 29, SampleInBall: tau coefficients are 1 or -1. Its time and addresses depend on the seed.
inline Poly sample_in_ball(View seed, std::size_t tau) {
  Stream stream(copy(seed));
  const auto signs = tabulate<8>([&](std::size_t) { return static_cast<std::uint8_t>(stream.next()); });
  Poly c;
  for (std::size_t i = n - tau; i < n; ++i) {
    std::size_t j = stream.next();
    while (j > i) j = stream.next();
    c.set(i, c[j]);
    c.set(j, 1 - 2 * static_cast<int>(bit(signs, i + tau - n)));
  }
  return c;
}

}  // namespace dsa
