// Runs each protocol under Valgrind with its secrets marked undefined, so that a branch or an address
// that depends on one is an error. A planted leak must show, which proves the check alive.
#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "helpers.hpp"
#include "kem/bch.hpp"

namespace {

using kem::Bytes, kem::Kem, kem::View;

void conceal(View bytes) { (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()); }

struct SecretRandom final : kem::Random {
  kem::SeededRandom source = seeded("secrets");
  bool next_is_public = false;

  Bytes draw(std::size_t size) override {
    Bytes bytes = source.draw(size);
    if (!std::exchange(next_is_public, false)) conceal(bytes);
    return bytes;
  }
};

template <class F>
bool behaves(const std::string& name, bool should_leak, F step) {
  const auto before = VALGRIND_COUNT_ERRORS;
  (void)step();
  const bool leaks = VALGRIND_COUNT_ERRORS != before;
  if (leaks != should_leak) std::printf("FAILED: %s %s\n", name.c_str(), leaks ? "leaks" : "shows no leak");
  return leaks == should_leak;
}

bool check(const Kem& protocol) {
  const auto is = [&](const char* family) { return protocol.name.starts_with(family); };
  auto open = seeded("open");
  const kem::KeyPair keys = protocol.generate(open);
  const Bytes ciphertext = protocol.encapsulate(keys.public_key, open).ciphertext;
  SecretRandom random;
  bool right = behaves(protocol.name + " encapsulation", false,
                       [&] { return protocol.encapsulate(keys.public_key, random); });

  // ML-KEM and LAC sample from a public hash of a secret, and NTRUEncrypt branches on public verdicts.
  // Valgrind would follow the secrets into both.
  if (is("ntruencrypt")) return right;
  random.next_is_public = is("newhope") || is("rlwr");  // the seed of the uniform polynomial
  if (!is("mlkem") && !is("lac"))
    right &= behaves(protocol.name + " key generation", false, [&] { return protocol.generate(random); });

  // A secret key may hold the public key; ML-KEM also compares the hash that follows it.
  const View secret_key = keys.secret_key;
  const auto public_part = std::ranges::search(secret_key, keys.public_key);
  conceal({secret_key.begin(), public_part.begin()});
  if (!is("lac")) conceal(secret_key.last(32));
  return behaves(protocol.name + " decapsulation", false,
                 [&] { return protocol.decapsulate(secret_key, ciphertext); }) &&
         right;
}

}  // namespace

int main() {
  bool right = true;
  for (const Kem& protocol : kem::all_kems()) right &= check(protocol);
  const kem::Bch code(32, 20);
  SecretRandom random;
  right &= behaves("LAC's code", false, [&] { return code.decode(code.encode(random.draw(32))); });
  right &= behaves("a planted leak", true, [&] {
    volatile std::uint8_t table[256] = {};
    table[random.draw(1)[0]] = 1;
    return table[0] != 0;
  });
  return right ? 0 : 1;
}
