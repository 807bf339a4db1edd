// ML-KEM-768's jobs. Each of ours is followed by the peer's, and must agree with it.
#include "count.hpp"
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

}  // namespace

int main() {
  using namespace bench::kem;
  using R = bench::UnwipedRing<q, n>;
  const bool right =
      count_both<obvious::KeyGeneration<R>, native::KeyGeneration<Neon>>("ML-KEM-768 key generation") &&
      count_both<obvious::Encryption<R>, native::Encryption<Neon>>("ML-KEM-768 encryption") &&
      count_both<obvious::Decryption<R>, native::Decryption<Neon>>("ML-KEM-768 decryption") &&
      count_both<tuned::KeyGeneration, native::KeyGeneration<Neon>>("ML-KEM-768 key generation, with Sum") &&
      count_both<tuned::Encryption, native::Encryption<Neon>>("ML-KEM-768 encryption, with Sum") &&
      count_both<tuned::Decryption, native::Decryption<Neon>>("ML-KEM-768 decryption, with Sum");
  return right ? 0 : 1;
}
