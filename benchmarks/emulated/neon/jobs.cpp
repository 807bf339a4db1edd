// ML-KEM-768's jobs. Each of ours is followed by the peer's, and must agree with it.
#include "count.hpp"
#include "jobs/mlkem_bytes_example.hpp"
#include "jobs/mlkem_bytes_native.hpp"
#include "jobs/mlkem_native.hpp"
#include "jobs/mlkem_obvious.hpp"
#include "jobs/mlkem_tuned.hpp"
#include "mlkem_native.hpp"
#include "unwiped.hpp"

namespace {

template <class Work>
support::Residues count(const char* name) {
  Work work;
  return counted(name,
                 [&work] {
                   work.run();
                   return &work;
                 })
      ->result();
}

template <class Ours, class Theirs>
bool count_both(const char* name) {
  const support::Residues ours = count<Ours>(name);
  return ours == count<Theirs>("peer");
}

template <template <class> class Job>
bool count_bytes(const char* name) {
  using namespace bench::kem::bytes;
  return count_both<Job<Example<ntt::schemes::MlKem768>>, Job<Native<Neon>>>(name);
}

}  // namespace

int main() {
  using namespace bench::kem;
  using R = bench::UnwipedRing<q, n>;
  const bool right =
      count_bytes<bytes::KeyGeneration>("ML-KEM-768 key generation, from bytes to bytes") &&
      count_bytes<bytes::Encapsulation>("ML-KEM-768 encapsulation, from bytes to bytes") &&
      count_bytes<bytes::Decapsulation>("ML-KEM-768 decapsulation, from bytes to bytes") &&
      count_both<obvious::KeyGeneration<R>, native::KeyGeneration<Neon>>("ML-KEM-768 key generation") &&
      count_both<obvious::Encryption<R>, native::Encryption<Neon>>("ML-KEM-768 encryption") &&
      count_both<obvious::Decryption<R>, native::Decryption<Neon>>("ML-KEM-768 decryption") &&
      count_both<tuned::KeyGeneration, native::KeyGeneration<Neon>>("ML-KEM-768 key generation, with Sum") &&
      count_both<tuned::Encryption, native::Encryption<Neon>>("ML-KEM-768 encryption, with Sum") &&
      count_both<tuned::Decryption, native::Decryption<Neon>>("ML-KEM-768 decryption, with Sum");
  return right ? 0 : 1;
}
