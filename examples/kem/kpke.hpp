// K-PKE, the encryption inside ML-KEM, as in section 5 of FIPS 203, whose names these are.
//
// `hashes.xof(i, j)` is a stream for ntt::uniform, and `hashes.prf<Eta>(nonce)` is 64 Eta bytes.
#pragma once

#include <ntt/schemes/mlkem.hpp>

#include "../common/bytes.hpp"

namespace kem {

template <class Scheme>
struct KPke {
  using Out = examples::Out;
  using View = examples::View;
  using Poly = typename Scheme::Poly;
  using Vector = typename Scheme::Vector;
  using VectorNtt = typename Scheme::VectorNtt;
  static constexpr std::size_t k = Scheme::k;
  static constexpr unsigned eta1 = Scheme::eta1, eta2 = Scheme::eta2, du = Scheme::du, dv = Scheme::dv;
  static constexpr std::size_t key_size = ntt::packed_size<VectorNtt, 12>;
  static constexpr std::size_t u_size = ntt::packed_size<Vector, du>, v_size = ntt::packed_size<Poly, dv>;

  static auto sample_matrix(const auto& hashes) {
    return ntt::tabulate<k, k>([&](std::size_t i, std::size_t j) {
      return ntt::uniform<typename Scheme::Spectrum, 12>(hashes.xof(j, i));
    });
  }

  template <unsigned Eta>
  static auto sample_noise(const auto& hashes, std::size_t nonce) {
    return ntt::binomial<ntt::Small<typename Scheme::Ring, Eta>>(hashes.template prf<Eta>(nonce));
  }

  template <unsigned Eta>
  static auto sample_vector(const auto& hashes, std::size_t nonce) {
    return ntt::tabulate<k>([&](std::size_t i) { return sample_noise<Eta>(hashes, nonce + i); });
  }

  /// Algorithm 13.
  static void generate(Out ek, Out dk, const auto& hashes) {
    const auto a_hat = sample_matrix(hashes);
    const auto s_hat = ntt::forward(sample_vector<eta1>(hashes, 0));
    const auto e_hat = ntt::forward(sample_vector<eta1>(hashes, k));
    ntt::pack<12>(ek, a_hat * s_hat + e_hat);
    ntt::pack<12>(dk, s_hat);
  }

  /// Algorithm 14.
  static void encrypt(Out c, View ek, View m, const auto& hashes) {
    const auto t_hat = ntt::unpack<VectorNtt, 12>(ek);
    const auto a_hat = sample_matrix(hashes);
    const auto y_hat = ntt::forward(sample_vector<eta1>(hashes, 0));
    const auto e1 = sample_vector<eta2>(hashes, k);
    const auto e2 = sample_noise<eta2>(hashes, 2 * k);
    const auto u = ntt::inverse(ntt::matvec_transposed(a_hat, y_hat)) + e1;
    const auto v = ntt::inverse(ntt::dot(t_hat, y_hat)) + e2 + ntt::decompress<Poly, 1>(m);
    ntt::compress<du>(c.first(u_size), u);
    ntt::compress<dv>(c.last(v_size), v);
  }

  /// Algorithm 15.
  static void decrypt(Out m, View dk, View c) {
    const auto u = ntt::decompress<Vector, du>(c.first(u_size));
    const auto v = ntt::decompress<Poly, dv>(c.last(v_size));
    const auto s_hat = ntt::unpack<VectorNtt, 12>(dk);
    ntt::compress<1>(m, v - ntt::inverse(ntt::dot(s_hat, ntt::forward(u))));
  }
};

}  // namespace kem
