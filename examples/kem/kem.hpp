// Every protocol here, as a key encapsulation. These are examples, not production cryptography.
#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "random.hpp"
#include "toolbox.hpp"

namespace kem {

struct Sizes {
  std::size_t public_key, secret_key, ciphertext, shared_secret;
};

struct KeyPair {
  Bytes public_key, secret_key;
};

struct Encapsulation {
  Bytes ciphertext, shared_secret;
};

/// What a scheme prescribes for an altered ciphertext.
enum class OnTampering {
  unnoticed,     // a key exchange for one use of a key: the secrets may or may not agree
  other_secret,  // implicit rejection
  error,         // `Rejected` is thrown
};

struct Rejected : std::runtime_error {
  Rejected() : std::runtime_error("the ciphertext is not valid for this key") {}
};

/// A protocol's three steps, which trust the lengths of their arguments.
struct Steps {
  Sizes sizes;
  OnTampering on_tampering;
  std::function<KeyPair(Random&)> generate;
  std::function<Encapsulation(View public_key, Random&)> encapsulate;
  std::function<Bytes(View secret_key, View ciphertext)> decapsulate;

  /// From a type with static members of the same names.
  template <class P>
  static Steps of() {
    return {P::sizes, P::on_tampering, P::generate, P::encapsulate, P::decapsulate};
  }
};

/// A protocol by name. Malformed keys and ciphertexts throw std::invalid_argument.
struct Kem {
  std::string name;   ///< on the command line; "saber-toom" is "saber" with other ring options
  std::string title;  ///< in known-answer files
  Steps steps;

  [[nodiscard]] KeyPair generate(Random& random) const;
  [[nodiscard]] Encapsulation encapsulate(View public_key, Random& random) const;
  [[nodiscard]] Bytes decapsulate(View secret_key, View ciphertext) const;
};

const std::vector<Kem>& all_kems();
const Kem& find_kem(std::string_view name);

// Each family's source file defines one of these.
std::vector<Kem> mlkem_family();
std::vector<Kem> saber_family();
std::vector<Kem> ntru_family();
std::vector<Kem> ntruencrypt_family();
std::vector<Kem> lac_family();
std::vector<Kem> newhope_family();
std::vector<Kem> rlwr_family();

}  // namespace kem
