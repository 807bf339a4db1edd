// The steps are mlkem-native's and PQClean's AVX2 code.
#include <chrono>
#include <ntt/ntt.hpp>

#include "mlkem_avx2.hpp"
#include "mlkem_bytes_native.hpp"
#include "peer_jobs.hpp"

namespace bench::kem::bytes {
namespace {

using Sampler = unsigned (*)(int16_t*, const uint8_t*);

unsigned sample_by_ours(int16_t* a, const uint8_t* stream) {
  using Calls = ntt::detail::FieldCalls<ntt::detail::EngineOf<ntt::Ring<q, n>>, 12>;
  Calls::Sampler sampler(reinterpret_cast<uint16_t*>(a));
  sampler.take({stream, stream_size});
  return sampler.is_full() ? n : 0;
}

/// PQClean's sampler needs `pext`, which takes hundreds of cycles on AMD before Zen 3. So that this cannot
/// decide the ratio, the peer borrows ours where its own takes over twice as long.
Sampler fair_sampler(const Operands& o) {
  const auto best_time = [&](Sampler sample) {
    auto best = std::chrono::steady_clock::duration::max();
    alignas(64) int16_t a[n];
    for (int trial = 0; trial < 200; ++trial) {
      const auto start = std::chrono::steady_clock::now();
      for (const auto& stream : o.streams) sample(a, stream.data());
      best = std::min(best, std::chrono::steady_clock::now() - start);
    }
    return best;
  };
  const Sampler own = PQCLEAN_MLKEM768_AVX2_rej_uniform_avx;
  return best_time(own) > 2 * best_time(sample_by_ours) ? sample_by_ours : own;
}

struct Steps : native::Avx2 {
  static void sample_matrix(int16_t (*a)[n], const Operands& o) {
    static const Sampler sample = fair_sampler(o);
    for (std::size_t i = 0; i < k * k; ++i) {
      if (sample(a[i], o.streams[i].data()) != n) throw std::runtime_error("a stream is too short");
      mlkem_nttunpack_avx2_asm(a[i]);
    }
  }

  static constexpr auto binomial = PQCLEAN_MLKEM768_AVX2_poly_cbd_eta2;
  static constexpr auto pack = mlkem_ntttobytes_avx2_asm;
  static constexpr auto unpack = mlkem_nttfrombytes_avx2_asm;
  static constexpr auto from_message = PQCLEAN_MLKEM768_AVX2_poly_frommsg;
  static constexpr auto to_message = PQCLEAN_MLKEM768_AVX2_poly_tomsg;
  static void compress10(uint8_t* out, const int16_t* a) {
    mlkem_poly_compress_d10_avx2_asm(out, a, mlkem_compress_d10_data);
  }
  static void compress4(uint8_t* out, const int16_t* a) {
    mlkem_poly_compress_d4_avx2_asm(out, a, mlkem_compress_d4_data);
  }
  static void decompress10(int16_t* a, const uint8_t* in) {
    mlkem_poly_decompress_d10_avx2_asm(a, in, mlkem_decompress_d10_data);
  }
  static void decompress4(int16_t* a, const uint8_t* in) {
    mlkem_poly_decompress_d4_avx2_asm(a, in, mlkem_decompress_d4_data);
  }
};

using Assembly = Native<Steps>;

}  // namespace
}  // namespace bench::kem::bytes

bench::PeerJobs bench::mlkem_bytes_jobs() {
  using namespace kem::bytes;
  const std::string peer = "mlkem-native and PQClean, wiped";
  return {{"mlkem/bytes-keys", {peer, start<KeyGeneration<Assembly>>}},
          {"mlkem/bytes-encapsulate", {peer, start<Encapsulation<Assembly>>}},
          {"mlkem/bytes-decapsulate", {peer, start<Decapsulation<Assembly>>}},
          {"mlkem/bytes-decrypt", {peer, start<Decryption<Assembly>>}}};
}
