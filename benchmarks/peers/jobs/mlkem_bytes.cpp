// The steps are mlkem-native's and PQClean's AVX2 code. Each operation wipes its arrays, as
// mlkem-native does.
#include "mlkem_bytes.hpp"

#include <chrono>
#include <cstring>
#include <ntt/ntt.hpp>

#include "peer_jobs.hpp"
#include "symbols.hpp"

namespace bench::kem::bytes {
namespace {

void wipe(auto&... arrays) { ((std::memset(&arrays, 0, sizeof arrays), keep(arrays)), ...); }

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

void sample_matrix(int16_t (*a)[n], const Operands& o) {
  static const Sampler sample = fair_sampler(o);
  for (std::size_t i = 0; i < k * k; ++i) {
    if (sample(a[i], o.streams[i].data()) != n) throw std::runtime_error("a stream is too short");
    mlkem_nttunpack_avx2_asm(a[i]);
  }
}

void sample_noise(int16_t (*v)[n], std::size_t count, const Bytes<noise_size>* bytes) {
  for (std::size_t i = 0; i < count; ++i) PQCLEAN_MLKEM768_AVX2_poly_cbd_eta2(v[i], bytes[i].data());
}

void unpack_key(int16_t (*v)[n], const Operands& o) {
  for (std::size_t i = 0; i < k; ++i) mlkem_nttfrombytes_avx2_asm(v[i], &o.key[384 * i]);
}

void pack_key(uint8_t* bytes, int16_t (*v)[n]) {
  for (std::size_t i = 0; i < k; ++i) mlkem_reduce_avx2_asm(v[i]);
  for (std::size_t i = 0; i < k; ++i) mlkem_ntttobytes_avx2_asm(bytes + 384 * i, v[i]);
}

void forward_and_cache(int16_t (*v)[n], int16_t (*cache)[n / 2]) {
  for (std::size_t i = 0; i < k; ++i) mlkem_ntt_avx2_asm(v[i], mlkem_qdata);
  for (std::size_t i = 0; i < k; ++i) mlkem_poly_mulcache_compute_avx2_asm(cache[i], v[i], mlkem_qdata);
}

constexpr auto dot = mlkem_polyvec_basemul_acc_montgomery_cached_k3_avx2_asm;
constexpr auto add = PQCLEAN_MLKEM768_AVX2_poly_add;

struct Assembly {
  static void generate(Operands& o) {
    alignas(64) int16_t a[k * k][n], s[k][n], e[k][n], t[k][n], cache[k][n / 2];
    sample_matrix(a, o);
    sample_noise(s, k, o.noise.data());
    sample_noise(e, k, &o.noise[k]);
    forward_and_cache(s, cache);
    for (auto& entry : e) mlkem_ntt_avx2_asm(entry, mlkem_qdata);
    for (std::size_t i = 0; i < k; ++i) {
      dot(t[i], a[k * i], s[0], cache[0]);
      mlkem_tomont_avx2_asm(t[i]);
    }
    for (std::size_t i = 0; i < k; ++i) add(t[i], t[i], e[i]);
    pack_key(o.out.data(), t);
    pack_key(&o.out[key_size], s);
    wipe(a, s, e, t, cache);
  }

  static void encrypt(Operands& o) {
    alignas(64) int16_t a[k * k][n], y[k][n], e[k + 1][n], t[k][n], u[k + 1][n], m[n], cache[k][n / 2];
    unpack_key(t, o);
    PQCLEAN_MLKEM768_AVX2_poly_frommsg(m, o.message.data());
    sample_matrix(a, o);
    sample_noise(y, k, o.noise.data());
    sample_noise(e, k + 1, &o.noise[k]);
    forward_and_cache(y, cache);
    for (std::size_t i = 0; i <= k; ++i) dot(u[i], i < k ? a[k * i] : t[0], y[0], cache[0]);
    for (auto& entry : u) mlkem_invntt_avx2_asm(entry, mlkem_qdata);
    for (std::size_t i = 0; i <= k; ++i) add(u[i], u[i], e[i]);
    add(u[k], u[k], m);
    for (auto& entry : u) mlkem_reduce_avx2_asm(entry);
    for (std::size_t i = 0; i < k; ++i)
      mlkem_poly_compress_d10_avx2_asm(&o.out[320 * i], u[i], mlkem_compress_d10_data);
    mlkem_poly_compress_d4_avx2_asm(&o.out[320 * k], u[k], mlkem_compress_d4_data);
    wipe(a, y, e, t, u, m, cache);
  }

  static void decrypt(Operands& o) {
    alignas(64) int16_t u[k][n], s[k][n], v[n], w[n], cache[k][n / 2];
    for (std::size_t i = 0; i < k; ++i)
      mlkem_poly_decompress_d10_avx2_asm(u[i], &o.ciphertext[320 * i], mlkem_decompress_d10_data);
    mlkem_poly_decompress_d4_avx2_asm(v, &o.ciphertext[320 * k], mlkem_decompress_d4_data);
    unpack_key(s, o);
    forward_and_cache(u, cache);
    dot(w, s[0], u[0], cache[0]);
    mlkem_invntt_avx2_asm(w, mlkem_qdata);
    PQCLEAN_MLKEM768_AVX2_poly_sub(v, v, w);
    mlkem_reduce_avx2_asm(v);
    PQCLEAN_MLKEM768_AVX2_poly_tomsg(o.out.data(), v);
    wipe(u, s, v, w, cache);
  }
};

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
