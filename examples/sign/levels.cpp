#include "levels.hpp"

#include <openssl/rand.h>

#include <stdexcept>
#include <string>

#include "mldsa.hpp"

namespace dsa {
namespace {

template <class Scheme>
constexpr Level level(std::string_view name) {
  using Steps = MlDsa<Scheme>;
  return {name, Steps::public_key_size, Steps::signature_size, Steps::generate, Steps::sign, Steps::verify};
}

constexpr Level levels[] = {level<ntt::schemes::MlDsa44>("mldsa44"), level<ntt::schemes::MlDsa65>("mldsa65"),
                            level<ntt::schemes::MlDsa87>("mldsa87")};

}  // namespace

Bytes fresh_randomness() {
  Bytes bytes(32);
  if (RAND_priv_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1)
    throw std::runtime_error("the system gave no random bytes");
  return bytes;
}

const Level& find_level(std::string_view name) {
  for (const Level& known : levels) {
    if (known.name == name) return known;
  }
  throw std::invalid_argument("there is no level '" + std::string(name) +
                              "'; use mldsa44, mldsa65 or mldsa87");
}

}  // namespace dsa
