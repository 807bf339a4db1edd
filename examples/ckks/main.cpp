// CKKS: multiplies two encrypted vectors, relinearises, rescales and rotates, then decrypts the result.
// Its randomness is a toy's: it shows the library, and is not cryptography.
#include <cmath>
#include <complex>
#include <iostream>
#include <numbers>
#include <random>

#include "../common/verdict.hpp"
#include "evaluator.hpp"

namespace {

using namespace ckks;
using Coefficients = std::vector<std::int64_t>;

constexpr std::size_t slot_count = 8;
using Slots = std::array<double, slot_count>;

/// Slot j is a polynomial's value at the root exp(pi i 5^j / n). This is that root's power k.
std::complex<double> root_power(std::size_t j, std::size_t k) {
  for (; j > 0; --j) k = k * rotation % (2 * n);
  return std::polar(1.0, std::numbers::pi * static_cast<double>(k) / n);
}

/// So few slots need only a few coefficients, evenly spaced.
Coefficients encode(const Slots& slots, double scale) {
  Coefficients message(n);
  for (std::size_t k = 0; k < n; k += n / (2 * slot_count)) {
    double sum = 0;
    for (std::size_t j = 0; j < slot_count; ++j) sum += slots[j] * root_power(j, k).real();
    message[k] = std::llround(sum * scale / slot_count);
  }
  return message;
}

double decode(const Coefficients& message, std::size_t slot, double scale) {
  double sum = 0;
  for (std::size_t k = 0; k < n; ++k) sum += static_cast<double>(message[k]) * root_power(slot, k).real();
  return sum / scale;
}

class Client {
 public:
  explicit Client(const Evaluator& evaluator) : evaluator_(evaluator), s_(transform(sample(1))) {}

  Ciphertext encrypt(const Coefficients& message) { return encrypt(transform(message)); }

  /// The message must be below half the first prime.
  [[nodiscard]] Coefficients decrypt(const Ciphertext& x) const {
    Row sum = x.parts[0][0];
    ring(0).multiply_add_values(sum, x.parts[1][0], s_[0]);
    Coefficients message(n);
    ring(0).inverse(ntt::centered(message), sum);
    return message;
  }

  Key relinearisation_key() {
    return key_from([this](Row& t, std::size_t i) { ring(i).multiply_values(t, s_[i], s_[i]); });
  }
  Key rotation_key() {
    return key_from([this](Row& t, std::size_t i) { ring(i).automorphism_values(t, s_[i], rotation); });
  }

 private:
  [[nodiscard]] const ntt::DynamicRing& ring(std::size_t i) const { return evaluator_.ring(i); }

  Coefficients sample(std::int64_t size) {
    Coefficients coefficients(n);
    for (std::int64_t& c : coefficients) c = std::uniform_int_distribution(-size, size)(random_);
    return coefficients;
  }

  [[nodiscard]] Poly transform(const Coefficients& coefficients) const {
    Poly values;
    for (std::size_t i = 0; i < prime_count; ++i) ring(i).forward(values[i], coefficients);
    return values;
  }

  /// (m + e + a s, -a)
  Ciphertext encrypt(const Poly& message) {
    Ciphertext x{{transform(sample(5)), Poly()}};
    auto& [b, a] = x.parts;
    for (std::size_t i = 0; i < prime_count; ++i) {
      for (std::uint64_t& value : a[i]) value = random_();
      ring(i).add(b[i], b[i], message[i]);
      ring(i).multiply_add_values(b[i], a[i], s_[i]);
      ring(i).negate(a[i], a[i]);
    }
    return x;
  }

  /// write_t(row, i) gives t modulo prime i.
  Key key_from(auto write_t) {
    Key key;
    for (std::size_t j = 0; j < key.size(); ++j) {
      Poly message;
      write_t(message[j], j);
      ring(j).scale(message[j], message[j], ring(special).modulus());
      key[j] = encrypt(message);
    }
    return key;
  }

  const Evaluator& evaluator_;
  std::mt19937_64 random_{1};
  Poly s_;
};

}  // namespace

int main() {
  constexpr Slots a{0.5, -1, 0.25, 2, 0, 1.5, -0.75, 1}, b{1, 0.5, -2, 0.125, 3, 1.5, -1, -0.25};
  constexpr double scale = 0x1p46;
  Evaluator evaluator;
  Client client(evaluator);

  Ciphertext product, rotated;
  evaluator.multiply(product, client.encrypt(encode(a, scale)), client.encrypt(encode(b, scale)),
                     client.relinearisation_key());
  evaluator.rescale(product);
  evaluator.rotate(rotated, product, client.rotation_key());

  const Coefficients message = client.decrypt(rotated);
  const double new_scale = scale * scale / static_cast<double>(evaluator.ring(rotated.primes).modulus());
  bool right = true;
  for (std::size_t j = 0; j < slot_count; ++j) {
    const std::size_t from = (j + 1) % slot_count;
    const double slot = decode(message, j, new_scale);
    std::cout << "slot " << j << ": " << a[from] << " * " << b[from] << " = " << slot << '\n';
    right = right && std::abs(slot - a[from] * b[from]) < 1e-5;
  }
  return examples::verdict("ckks", right);
}
