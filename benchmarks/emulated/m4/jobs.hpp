// A scheme's matrix by vector, written as its user would. The operands and the result are not on the stack.
#pragma once

#include <algorithm>

#include "operands.hpp"
#include "unwiped.hpp"

/// Row i of `result` should be row i of `a` by `s`.
template <class R, std::size_t K, std::uint64_t Bound>
struct MatrixJob {
  std::array<std::array<ntt::Poly<R>, K>, K> a;
  std::array<Operand<R, Bound>, K> s;
  std::array<ntt::Poly<R>, K> result;

  void prepare() {
    for (std::size_t j = 0; j < K; ++j) {
      s[j] = draw<R, Bound>();
      for (auto& row : a) row[j] = draw<R>();
    }
  }
  [[nodiscard]] bool is_right() const {
    for (std::size_t i = 0; i < K; ++i) {
      const std::size_t place = 101 * i + 7;
      std::uint64_t sum = 0;
      for (std::size_t j = 0; j < K; ++j) sum += coefficient<R>(a[i][j], s[j], place);
      if (result[i][place] != sum % R::modulus) return false;
    }
    return true;
  }
};

namespace mlkem {

using R = bench::UnwipedRing<3329, 256>;
using Spectrum = ntt::Spectrum<R>;
inline constexpr std::size_t k = 3;

/// inverse(A forward(s)), with A as the values that a sampler leaves. pqm4 transforms s in place, so s_hat
/// counts as an operand.
struct Job : MatrixJob<R, k, 0> {
  std::array<std::array<std::array<std::uint16_t, R::degree>, k>, k> sampled;
  std::array<Spectrum, k> s_hat;

  void prepare() {
    MatrixJob::prepare();
    for (std::size_t i = 0; i < k; ++i) {
      for (std::size_t j = 0; j < k; ++j)
        std::ranges::copy(ntt::forward(a[i][j]).values(), sampled[i][j].begin());
    }
  }
  void transform_s() {
    for (std::size_t j = 0; j < k; ++j) build(s_hat[j], [&] { return ntt::forward(s[j]); });
  }
};

struct WholeMatrix : Job {
  void work() {
    transform_s();
    std::array<std::array<Spectrum, k>, k> a_hat;
    for (std::size_t i = 0; i < k; ++i) {
      for (std::size_t j = 0; j < k; ++j) a_hat[i][j] = Spectrum::from_values(sampled[i][j]);
    }
    const auto products = ntt::matvec(a_hat, s_hat);
    for (std::size_t i = 0; i < k; ++i) build(result[i], [&] { return ntt::inverse(products[i]); });
  }
};

struct ByEntry : Job {
  void work() {
    transform_s();
    for (std::size_t i = 0; i < k; ++i) {
      Spectrum sum;
      for (std::size_t j = 0; j < k; ++j) sum += Spectrum::from_values(sampled[i][j]) * s_hat[j];
      build(result[i], [&] { return ntt::inverse(sum); });
    }
  }
};

struct WithSum : Job {
  void work() {
    transform_s();
    for (std::size_t i = 0; i < k; ++i) {
      ntt::Sum<R> sum;
      for (std::size_t j = 0; j < k; ++j) sum.add_values(ntt::reduced(sampled[i][j]), s_hat[j]);
      build(result[i], [&] { return sum.poly(); });
    }
  }
};

}  // namespace mlkem

namespace saber {

using R = bench::UnwipedRing<8192, 256>;
inline constexpr std::size_t l = 3;
inline constexpr std::uint64_t bound = 4;

/// The assembly keeps the transform of s on the stack, and so do these.
struct Job : MatrixJob<R, l, bound> {
  [[nodiscard]] std::array<ntt::Spectrum<R, bound>, l> transform_s() const {
    return {ntt::forward(s[0]), ntt::forward(s[1]), ntt::forward(s[2])};
  }
};

struct ByEntry : Job {
  void work() {
    const auto s_hat = transform_s();
    for (std::size_t i = 0; i < l; ++i) {
      result[i] = {};
      for (std::size_t j = 0; j < l; ++j) result[i] += ntt::inverse(ntt::forward(a[i][j]) * s_hat[j]);
    }
  }
};

struct WithSum : Job {
  void work() {
    const auto s_hat = transform_s();
    for (std::size_t i = 0; i < l; ++i) {
      ntt::Sum<R, bound> sum;
      for (std::size_t j = 0; j < l; ++j) sum.add(a[i][j], s_hat[j]);
      build(result[i], [&] { return sum.poly(); });
    }
  }
};

}  // namespace saber
