// The ring arithmetic of Saber's key generation, encryption and decryption, as a whole firmware image.
// It has no hashing and a toy source of randomness: it shows the library, and is not cryptography.
#include <array>
#include <bit>
#include <cstdint>
#include <ntt/schemes/saber.hpp>

#include "board.hpp"

namespace {

using Saber = ntt::schemes::Saber;
using Poly = Saber::Poly;
using Message = std::array<std::uint8_t, Saber::Ring::degree>;  // one bit in each

constexpr unsigned q_bits = Saber::epsilon_q;
constexpr unsigned p_bits = Saber::epsilon_p;
constexpr unsigned t_bits = Saber::epsilon_t;
constexpr std::uint32_t p_mask = (1U << p_bits) - 1;

// Saber's rounding constants.
constexpr std::uint32_t h1 = 1U << (q_bits - p_bits - 1);
constexpr std::uint32_t h2 = (1U << (p_bits - 2)) - (1U << (p_bits - t_bits - 1)) + h1;

/// Marsaglia's xorshift.
std::uint32_t random_bits() {
  static std::uint32_t state = 1;
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

/// From the centred binomial distribution.
void sample(Saber::SecretVector& secret) {
  constexpr std::uint32_t half = (1U << Saber::mu / 2) - 1;
  for (auto& entry : secret) {
    entry = Saber::Secret::clamp(Poly::generate([](std::size_t) {
      return std::popcount(random_bits() & half) - std::popcount(random_bits() & half);
    }));
  }
}

/// From modulo q to modulo p.
void round_off(Saber::Vector& vector) {
  for (Poly& entry : vector) {
    entry = Poly::generate([&](std::size_t i) { return (entry[i] + h1) >> (q_bits - p_bits) & p_mask; });
  }
}

struct PublicKey {
  Saber::Matrix a;
  Saber::Vector b;
};

struct Ciphertext {
  Saber::Vector b;
  Poly hint;
};

void generate_keys(PublicKey& key, Saber::SecretVector& secret) {
  for (auto& row : key.a) {
    for (Poly& entry : row) entry = Poly::generate([](std::size_t) { return random_bits(); });
  }
  sample(secret);
  key.b = Saber::transposed_matrix_vector_mul(key.a, secret);
  round_off(key.b);
}

void encrypt(Ciphertext& ciphertext, const PublicKey& key, const Message& message) {
  Saber::SecretVector secret;
  sample(secret);
  ciphertext.b = Saber::matrix_vector_mul(key.a, secret);
  round_off(ciphertext.b);
  const Poly v = Saber::inner_prod(key.b, secret);
  ciphertext.hint = Poly::generate([&](std::size_t i) {
    return ((v[i] + h1 - (std::uint32_t{message[i]} << (p_bits - 1))) & p_mask) >> (p_bits - t_bits);
  });
}

Message decrypt(const Ciphertext& ciphertext, const Saber::SecretVector& secret) {
  const Poly v = Saber::inner_prod(ciphertext.b, secret);
  Message message;
  for (std::size_t i = 0; i < message.size(); ++i) {
    const std::uint32_t noisy = v[i] + h2 - (std::uint32_t{ciphertext.hint[i]} << (p_bits - t_bits));
    message[i] = noisy >> (p_bits - 1) & 1;
  }
  return message;
}

PublicKey public_key;
Saber::SecretVector secret_key;
Ciphertext sent;
bool decrypted = false;
bool hidden = false;

void exchange() {
  Message message;
  for (auto& bit : message) bit = random_bits() & 1;
  generate_keys(public_key, secret_key);
  encrypt(sent, public_key, message);
  decrypted = decrypt(sent, secret_key) == message;
  sample(secret_key);
  hidden = decrypt(sent, secret_key) != message;
}

}  // namespace

int main() {
  const std::uint32_t stack = board::stack_used_by(exchange);
  board::print(decrypted ? "Saber: the key decrypts the message\n" : "FAILED: the key does not decrypt\n");
  board::print(hidden ? "Saber: another key does not\n" : "FAILED: another key decrypts\n");
  board::print(stack);
  board::print(" bytes of stack\n");
  return decrypted && hidden && stack <= 24 * 1024 ? 0 : 1;
}
