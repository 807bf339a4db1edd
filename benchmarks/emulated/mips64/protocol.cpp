// The three steps of NewHope-Simple, with the portable hashes. Random bytes cost next to nothing.
#include <cstdio>

#include "firmware/kem/cheap_random.hpp"
#include "kem/newhope.hpp"
#include "mark.hpp"

namespace {

template <class Arch>
bool count_steps(const char* code) {
  using Protocol =
      kem::newhope::NewHope<ntt::schemes::NewHope1024::With<Arch, ntt::Unwiped>, kem::newhope::Encryption>;
  const auto counted = [code](const char* name, auto step) {
    mark();
    auto result = step();
    mark();
    std::printf("%s\t%s\n", name, code);
    return result;
  };
  kem::CheapRandom random;
  const auto alice = counted("Alice 1", [&] { return Protocol::generate(random); });
  const auto bob = counted("Bob", [&] { return Protocol::encapsulate(alice.public_key, random); });
  return counted("Alice 2", [&] { return Protocol::decapsulate(alice.secret_key, bob.ciphertext); }) ==
         bob.shared_secret;
}

}  // namespace

int main() {
  using namespace ntt::arch;
  bool agree = count_steps<Scalar>("Scalar") && count_steps<Swar>("Swar");
#ifdef __mips64  // the linter reads this file on the host
  agree = agree && count_steps<Mips64>("Mips64");
#endif
  if (agree) return 0;
  std::fputs("ntt: the secrets differ\n", stderr);
  return 1;
}
