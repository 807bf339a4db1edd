// The portable hashes and ciphers against OpenSSL's, at every length up to two blocks and more.
#include <openssl/evp.h>

#include <algorithm>
#include <memory>

#include "common/symmetric.hpp"
#include "support/catch.hpp"
#include "support/inputs.hpp"

namespace {

using namespace examples;
constexpr std::size_t longest = 2 * 168 + 2;

Bytes some_bytes(std::size_t size, std::uint64_t seed) {
  support::Random random(seed);
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
  return bytes;
}

Bytes digest(const EVP_MD* hash, View message, std::size_t size) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Bytes out(size);
  REQUIRE(EVP_DigestInit(context.get(), hash) == 1);
  REQUIRE(EVP_DigestUpdate(context.get(), message.data(), message.size()) == 1);
  const bool extendable = (EVP_MD_get_flags(hash) & EVP_MD_FLAG_XOF) != 0;
  REQUIRE((extendable ? EVP_DigestFinalXOF(context.get(), out.data(), size)
                      : EVP_DigestFinal(context.get(), out.data(), nullptr)) == 1);
  return out;
}

Bytes key_stream(const EVP_CIPHER* cipher, View key, View start, std::size_t size) {
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context(EVP_CIPHER_CTX_new(),
                                                                           EVP_CIPHER_CTX_free);
  Bytes out(size);
  int written = 0;
  REQUIRE(EVP_EncryptInit(context.get(), cipher, key.data(), start.data()) == 1);
  REQUIRE(EVP_EncryptUpdate(context.get(), out.data(), &written, out.data(), static_cast<int>(size)) == 1);
  return out;
}

}  // namespace

TEST_CASE("the portable hashes agree with OpenSSL") {
  for (std::size_t size = 0; size <= longest; ++size) {
    CAPTURE(size);
    const Bytes message = some_bytes(size, size);
    CHECK(sha256(message) == digest(EVP_sha256(), message, 32));
    CHECK(sha3_256(message) == digest(EVP_sha3_256(), message, 32));
    CHECK(sha3_512(message) == digest(EVP_sha3_512(), message, 64));
    CHECK(shake128(message, size + 1) == digest(EVP_shake128(), message, size + 1));
    CHECK(shake256(message, size + 1) == digest(EVP_shake256(), message, size + 1));
  }
}

TEST_CASE("the portable ciphers agree with OpenSSL") {
  for (std::size_t size = 1; size <= longest; ++size) {
    CAPTURE(size);
    const Bytes key = some_bytes(32, size), start = some_bytes(16, ~size);
    // The last bytes are all ones, so that the carry runs through them.
    const auto counter =
        tabulate<16>([&](std::size_t i) { return i < size % 17 ? start[i] : std::uint8_t{0xff}; });
    const auto nonce = tabulate<8>([&](std::size_t i) { return start[i]; });
    CHECK(aes256_ctr(key, size, counter) == key_stream(EVP_aes_256_ctr(), key, counter, size));
    CHECK(chacha20(key, nonce, size) == key_stream(EVP_chacha20(), key, join({Bytes(8), nonce}), size));
  }
  CHECK_THROWS_AS(aes256_ctr(Bytes(31), 1), std::invalid_argument);
  CHECK_THROWS_AS(chacha20(Bytes(33), {}, 1), std::invalid_argument);
}
