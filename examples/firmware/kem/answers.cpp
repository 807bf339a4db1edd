// Runs a protocol from the first seeds of NIST's known-answer files, and prints the records.
#include <cstdio>
#include <numeric>

#include "protocols.hpp"

namespace {

using Protocol = kem::protocols::PROTOCOL;
constexpr int records = 3;

void print(const char* name, kem::View bytes) {
  std::printf("%s = ", name);
  for (const unsigned byte : bytes) std::printf("%02X", byte);
  std::puts("");
}

}  // namespace

int main() {
  kem::Bytes first_seed(kem::SeededRandom::seed_size);
  std::iota(first_seed.begin(), first_seed.end(), std::uint8_t{0});
  kem::SeededRandom seeds(first_seed);

  bool agree = true;
  for (int count = 0; count < records; ++count) {
    kem::SeededRandom random(seeds.draw(kem::SeededRandom::seed_size));
    const kem::KeyPair alice = Protocol::generate(random);
    const kem::Encapsulation bob = Protocol::encapsulate(alice.public_key, random);
    const kem::Bytes secret = Protocol::decapsulate(alice.secret_key, bob.ciphertext);
    agree = agree && secret == bob.shared_secret;

    std::printf("count = %d\n", count);
    print("pk", alice.public_key);
    print("sk", alice.secret_key);
    print("ct", bob.ciphertext);
    print("ss", secret);
    std::puts("");
  }
  if (!agree) std::puts("FAILED: the secrets differ");
  return std::fflush(stdout) == 0 && agree ? 0 : 1;
}
