// ML-KEM-768 from bytes to bytes as mlkem-native orders it, on the steps of one processor. Each operation
// wipes its arrays, as mlkem-native does.
#pragma once

#include <cstring>

#include "mlkem_bytes.hpp"

namespace bench::kem::bytes {

template <class Steps>
class Native {
 public:
  static void generate(Operands& o) {
    alignas(64) int16_t a[k * k][n], s[k][n], e[k][n], t[k][n], cache[k][n / 2];
    Steps::sample_matrix(a, o);
    sample_noise(s, k, o.noise.data());
    sample_noise(e, k, &o.noise[k]);
    forward_and_cache(s, cache);
    for (auto& entry : e) Steps::forward(entry);
    for (std::size_t i = 0; i < k; ++i) {
      Steps::dot(t[i], a[k * i], s[0], cache[0]);
      Steps::to_montgomery(t[i]);
    }
    for (std::size_t i = 0; i < k; ++i) Steps::add(t[i], t[i], e[i]);
    pack_key(o.out.data(), t);
    pack_key(&o.out[key_size], s);
    wipe(a, s, e, t, cache);
  }

  static void encrypt(Operands& o) {
    alignas(64) int16_t a[k * k][n], y[k][n], e[k + 1][n], t[k][n], u[k + 1][n], m[n], cache[k][n / 2];
    unpack_key(t, o);
    Steps::from_message(m, o.message.data());
    Steps::sample_matrix(a, o);
    sample_noise(y, k, o.noise.data());
    sample_noise(e, k + 1, &o.noise[k]);
    forward_and_cache(y, cache);
    for (std::size_t i = 0; i <= k; ++i) Steps::dot(u[i], i < k ? a[k * i] : t[0], y[0], cache[0]);
    for (auto& entry : u) Steps::inverse(entry);
    for (std::size_t i = 0; i <= k; ++i) Steps::add(u[i], u[i], e[i]);
    Steps::add(u[k], u[k], m);
    for (auto& entry : u) Steps::reduce(entry);
    for (std::size_t i = 0; i < k; ++i) Steps::compress10(&o.out[320 * i], u[i]);
    Steps::compress4(&o.out[320 * k], u[k]);
    wipe(a, y, e, t, u, m, cache);
  }

  static void decrypt(Operands& o) {
    alignas(64) int16_t u[k][n], s[k][n], v[n], w[n], cache[k][n / 2];
    for (std::size_t i = 0; i < k; ++i) Steps::decompress10(u[i], &o.ciphertext[320 * i]);
    Steps::decompress4(v, &o.ciphertext[320 * k]);
    unpack_key(s, o);
    forward_and_cache(u, cache);
    Steps::dot(w, s[0], u[0], cache[0]);
    Steps::inverse(w);
    Steps::subtract(v, v, w);
    Steps::reduce(v);
    Steps::to_message(o.out.data(), v);
    wipe(u, s, v, w, cache);
  }

 private:
  static void wipe(auto&... arrays) { ((std::memset(&arrays, 0, sizeof arrays), keep(arrays)), ...); }

  static void sample_noise(int16_t (*v)[n], std::size_t count, const Bytes<noise_size>* bytes) {
    for (std::size_t i = 0; i < count; ++i) Steps::binomial(v[i], bytes[i].data());
  }

  static void unpack_key(int16_t (*v)[n], const Operands& o) {
    for (std::size_t i = 0; i < k; ++i) Steps::unpack(v[i], &o.key[384 * i]);
  }

  static void pack_key(uint8_t* bytes, int16_t (*v)[n]) {
    for (std::size_t i = 0; i < k; ++i) Steps::reduce(v[i]);
    for (std::size_t i = 0; i < k; ++i) Steps::pack(bytes + 384 * i, v[i]);
  }

  static void forward_and_cache(int16_t (*v)[n], int16_t (*cache)[n / 2]) {
    for (std::size_t i = 0; i < k; ++i) Steps::forward(v[i]);
    for (std::size_t i = 0; i < k; ++i) Steps::fill_cache(cache[i], v[i]);
  }
};

}  // namespace bench::kem::bytes
