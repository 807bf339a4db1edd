#include <openssl/rand.h>

#include <stdexcept>

#include "random.hpp"

namespace kem {

Bytes SystemRandom::draw(std::size_t size) {
  Bytes bytes(size);
  if (RAND_priv_bytes(bytes.data(), static_cast<int>(size)) != 1) {
    throw std::runtime_error("the system gave no random bytes");
  }
  return bytes;
}

}  // namespace kem
