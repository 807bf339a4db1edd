#include "jobs/mlkem_tuned.hpp"

namespace bench::kem::tuned {
namespace {

const Rows rows([] {
  const auto add = [](const std::string& name, const JobSide& ours) {
    compare_job(name + "-tuned", ours, peer_job(name), {0.90});
  };
  add("mlkem/keys", {"ML-KEM-768 key generation, with Sum", start<KeyGeneration>});
  add("mlkem/encrypt", {"ML-KEM-768 encryption, with Sum", start<Encryption>});
  add("mlkem/decrypt", {"ML-KEM-768 decryption, with Sum", start<Decryption>});
});

}  // namespace
}  // namespace bench::kem::tuned
