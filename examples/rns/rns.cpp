// A product in Z_Q[x]/(x^n + 1) for a Q of several primes, as homomorphic encryption does it: a polynomial is
// kept as its residues modulo each prime, and each prime has a ring of its own.
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <ntt/dynamic.hpp>
#include <ntt/experiments.hpp>
#include <random>
#include <span>
#include <vector>

namespace {

/// One row of n numbers for each prime.
using RnsPoly = std::vector<std::vector<std::uint64_t>>;

class RnsRing {
 public:
  RnsRing(std::size_t n, unsigned bits, unsigned primes) {
    for (unsigned i = 0; i < primes; ++i) rings_.emplace_back(ntt::find_prime(bits, n, i), n);
  }

  [[nodiscard]] std::uint64_t prime(std::size_t i) const { return rings_[i].modulus(); }

  /// Signed coefficients, transformed modulo each prime. An operand that is used often is kept this way.
  [[nodiscard]] RnsPoly forward(std::span<const std::int64_t> coefficients) const {
    RnsPoly rows;
    for (const ntt::DynamicRing& ring : rings_) {
      std::vector<std::int64_t> row(coefficients.begin(), coefficients.end());
      ring.forward(row);
      rows.emplace_back(row.begin(), row.end());
    }
    return rows;
  }

  void multiply_add(RnsPoly& sum, const RnsPoly& a, const RnsPoly& b) const {
    for (std::size_t i = 0; i < rings_.size(); ++i) rings_[i].multiply_add_values(sum[i], a[i], b[i]);
  }

  [[nodiscard]] RnsPoly inverse(RnsPoly rows) const {
    for (std::size_t i = 0; i < rings_.size(); ++i) rings_[i].inverse(rows[i]);
    return rows;
  }

 private:
  std::vector<ntt::DynamicRing> rings_;
};

using Coefficients = std::vector<std::int64_t>;

/// Coefficient k of a b, over the integers.
std::int64_t schoolbook(const Coefficients& a, const Coefficients& b, std::size_t k) {
  const std::size_t n = a.size();
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < n; ++i) sum += i <= k ? a[i] * b[k - i] : -a[i] * b[n + k - i];
  return sum;
}

}  // namespace

int main() {
  constexpr std::size_t n = 8192;
  constexpr unsigned primes = 4;
  const RnsRing ring(n, 40, primes);

  std::mt19937_64 random(1);
  const auto sample = [&](std::int64_t size) {
    Coefficients coefficients(n);
    for (std::int64_t& c : coefficients) c = std::uniform_int_distribution(-size, size)(random);
    return coefficients;
  };
  const Coefficients a = sample(std::int64_t{1} << 48), s = sample(1), e = sample(20);

  // b = a s + e, with a Q of 160 bits.
  RnsPoly sum = ring.forward(e);
  ring.multiply_add(sum, ring.forward(a), ring.forward(s));
  const RnsPoly b = ring.inverse(sum);

  for (std::size_t k = 0; k < n; k += 127) {
    const std::int64_t exact = schoolbook(a, s, k) + e[k];
    for (std::size_t i = 0; i < primes; ++i) {
      if ((exact - static_cast<std::int64_t>(b[i][k])) % static_cast<std::int64_t>(ring.prime(i)) != 0) {
        std::cerr << "coefficient " << k << " is wrong modulo " << ring.prime(i) << '\n';
        return 1;
      }
    }
  }
  for (std::size_t i = 0; i < primes; ++i)
    std::cout << "b[0] = " << b[i][0] << " mod " << ring.prime(i) << '\n';
  if (!std::cout.flush()) {
    std::cerr << "rns: the output could not be written\n";
    return 1;
  }
}
