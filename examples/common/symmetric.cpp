#include "symmetric.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

namespace examples {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool succeeded, const char* algorithm) {
  if (!succeeded) throw std::runtime_error(std::string("OpenSSL failed to run ") + algorithm);
}

// Looking an algorithm up costs more than a short hash, so each caller keeps one of these.
class Hash {
 public:
  explicit Hash(const char* name) : name_(name), hash_(EVP_MD_fetch(nullptr, name, nullptr), EVP_MD_free) {
    require(hash_ != nullptr, name_);
  }

  void operator()(Out digest, View message) const {
    const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const bool extendable = (EVP_MD_get_flags(hash_.get()) & EVP_MD_FLAG_XOF) != 0;
    require(context && EVP_DigestInit_ex2(context.get(), hash_.get(), nullptr) == 1 &&
                EVP_DigestUpdate(context.get(), message.data(), message.size()) == 1 &&
                (extendable ? EVP_DigestFinalXOF(context.get(), digest.data(), digest.size())
                            : EVP_DigestFinal_ex(context.get(), digest.data(), nullptr)) == 1,
            name_);
  }

  Bytes operator()(View message, std::size_t size) const {
    Bytes digest(size);
    (*this)(digest, message);
    return digest;
  }

 private:
  const char* name_;
  Owned<EVP_MD> hash_;
};

class StreamCipher {
 public:
  explicit StreamCipher(const char* name)
      : name_(name), cipher_(EVP_CIPHER_fetch(nullptr, name, nullptr), EVP_CIPHER_free) {
    require(cipher_ != nullptr, name_);
  }

  Bytes operator()(View key, const std::array<std::uint8_t, 16>& start, std::size_t size) const {
    const Owned<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    Bytes stream(size);
    int written = 0;
    require(context && key.size() == 32 &&
                EVP_EncryptInit_ex2(context.get(), cipher_.get(), key.data(), start.data(), nullptr) == 1 &&
                EVP_EncryptUpdate(context.get(), stream.data(), &written, stream.data(),
                                  static_cast<int>(size)) == 1,
            name_);
    return stream;
  }

 private:
  const char* name_;
  Owned<EVP_CIPHER> cipher_;
};

}  // namespace

Bytes sha256(View message) {
  static const Hash hash("SHA2-256");
  return hash(message, 32);
}

Bytes sha3_256(View message) {
  static const Hash hash("SHA3-256");
  return hash(message, 32);
}

Bytes sha3_512(View message) {
  static const Hash hash("SHA3-512");
  return hash(message, 64);
}

void shake128(Out output, View message) {
  static const Hash hash("SHAKE-128");
  hash(output, message);
}

void shake256(Out output, View message) {
  static const Hash hash("SHAKE-256");
  hash(output, message);
}

Bytes aes256_ctr(View key, std::size_t size, const std::array<std::uint8_t, 16>& counter) {
  static const StreamCipher cipher("AES-256-CTR");
  return cipher(key, counter, size);
}

Bytes chacha20(View key, const std::array<std::uint8_t, 8>& nonce, std::size_t size) {
  static const StreamCipher cipher("ChaCha20");
  std::array<std::uint8_t, 16> counter_and_nonce{};
  std::ranges::copy(nonce, counter_and_nonce.begin() + 8);
  return cipher(key, counter_and_nonce, size);
}

}  // namespace examples
