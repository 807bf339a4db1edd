// The three levels of ML-DSA, by name. mldsa.hpp has the contracts of their steps.
#pragma once

#include <cstddef>
#include <string_view>

#include "common/bytes.hpp"

namespace dsa {

using namespace examples;

struct KeyPair {
  Bytes public_key, secret_key;
};

/// 32 bytes from the system.
Bytes fresh_randomness();

struct Level {
  std::string_view name;
  std::size_t public_key_size, signature_size;
  KeyPair (*generate)(View seed);
  Bytes (*sign_with)(View secret_key, View message, View context, View randomness);
  bool (*verify)(View public_key, View message, View context, View signature);

  /// Hedged, as FIPS 204 prefers. 32 zeros give the deterministic variant.
  [[nodiscard]] Bytes sign(View secret_key, View message, View context,
                           const Bytes& randomness = fresh_randomness()) const {
    return sign_with(secret_key, message, context, randomness);
  }
};

/// An unknown name throws std::invalid_argument.
const Level& find_level(std::string_view name);

}  // namespace dsa
