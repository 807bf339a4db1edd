// Longa and Naehrig's headline: NewHope's whole key exchange in portable code, by Montgomery over by K-RED.
// Both sides have the same portable hashes, samplers and reconciliation.
#include <stdexcept>

#include "compare.hpp"
#include "firmware/kem/cheap_random.hpp"
#include "kem/newhope.hpp"

namespace bench {
namespace {

template <class... Options>
Loop exchange() {
  using Scheme =
      ntt::schemes::NewHope1024::With<ntt::arch::Scalar, ntt::Word<std::int32_t>, ntt::Unwiped, Options...>;
  using Protocol = kem::newhope::NewHope<Scheme, kem::newhope::Reconciliation>;
  return repeat([random = kem::CheapRandom{}]() mutable {
    const kem::KeyPair alice = Protocol::generate(random);
    const kem::Encapsulation bob = Protocol::encapsulate(alice.public_key, random);
    if (Protocol::decapsulate(alice.secret_key, bob.ciphertext) != bob.shared_secret)
      throw std::runtime_error("the secrets differ");
  });
}

const Rows rows([] {
  using ntt::reduce::KRed, ntt::reduce::Montgomery;
  compare("exchange/eager", {"eager Montgomery", exchange<Montgomery, ntt::Eager>},
          {"K-RED", exchange<KRed>});
  compare("exchange/lazy", {"lazy Montgomery", exchange<Montgomery>}, {"K-RED", exchange<KRed>});
});

}  // namespace
}  // namespace bench
