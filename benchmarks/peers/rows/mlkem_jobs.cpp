#include "jobs/mlkem_obvious.hpp"
#include "unwiped.hpp"

namespace bench::kem::obvious {
namespace {

using R = UnwipedRing<q, n>;

const Rows rows([] {
  const auto add = [](const std::string& name, const JobSide& ours) {
    compare_job(name, ours, peer_job(name), {1.10});
  };
  add("mlkem/keys", {"ML-KEM-768 key generation", start<KeyGeneration<R>>});
  add("mlkem/encrypt", {"ML-KEM-768 encryption", start<Encryption<R>>});
  add("mlkem/decrypt", {"ML-KEM-768 decryption", start<Decryption<R>>});
});

}  // namespace
}  // namespace bench::kem::obvious
