// The example's own K-PKE, on the default ring, with its hashes done beforehand.
#include "jobs/mlkem_bytes.hpp"

#include "../../../examples/kem/kpke.hpp"

namespace bench::kem::bytes {
namespace {

using examples::Out, examples::View;

template <bool Transposed>
struct Hashed {
  const Operands& operands;

  [[nodiscard]] auto xof(std::size_t i, std::size_t j) const {
    return [rest = View(operands.streams[Transposed ? k * i + j : k * j + i]).first(stream_size)]() mutable {
      return std::exchange(rest, {});
    };
  }

  template <unsigned Eta>
  [[nodiscard]] const auto& prf(std::size_t nonce) const {
    return operands.noise[nonce];
  }
};

template <class Scheme>
struct Example {
  using Pke = ::kem::KPke<Scheme>;

  static void generate(Operands& o) {
    Pke::generate(Out(o.out).first(key_size), Out(o.out).subspan(key_size, key_size), Hashed<false>{o});
  }
  static void encrypt(Operands& o) {
    Pke::encrypt(Out(o.out).first(ciphertext_size), View(o.key).first(key_size), o.message, Hashed<true>{o});
  }
  static void decrypt(Operands& o) {
    Pke::decrypt(Out(o.out).first(32), View(o.key).first(key_size),
                 View(o.ciphertext).first(ciphertext_size));
  }
};

using Default = Example<ntt::schemes::MlKem768>;
using Unwiped = Example<ntt::schemes::MlKem768::With<ntt::Unwiped>>;

template <template <class> class Job>
void add(const std::string& name, const std::string& work) {
  const JobSide ours{"ML-KEM-768 " + work + ", from bytes to bytes", start<Job<Default>>};
  compare_job("mlkem/bytes-" + name, ours, peer_job("mlkem/bytes-" + name), {1.0, 0.75});
  compare_job("wiping/" + name, ours, {"ours, unwiped", start<Job<Unwiped>>}, {.goal = 1.08});
}

const Rows rows([] {
  add<KeyGeneration>("keys", "key generation");
  add<Encapsulation>("encapsulate", "encapsulation");
  add<Decapsulation>("decapsulate", "decapsulation");
  add<Decryption>("decrypt", "decryption");
});

}  // namespace
}  // namespace bench::kem::bytes
