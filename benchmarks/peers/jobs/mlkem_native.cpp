// ML-KEM's ring work on mlkem-native's AVX2 kernels.
#include "mlkem_native.hpp"

#include "mlkem_avx2.hpp"

bench::PeerJobs bench::mlkem_native_jobs() {
  using kem::native::Avx2;
  const std::string peer = "mlkem-native";
  return {{"mlkem/keys", {peer, start<kem::native::KeyGeneration<Avx2>>}},
          {"mlkem/encrypt", {peer, start<kem::native::Encryption<Avx2>>}},
          {"mlkem/decrypt", {peer, start<kem::native::Decryption<Avx2>>}}};
}
