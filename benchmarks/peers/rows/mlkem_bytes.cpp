// ML-KEM-768 from bytes to bytes, on the default ring.
#include "jobs/mlkem_bytes_example.hpp"

namespace bench::kem::bytes {
namespace {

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
