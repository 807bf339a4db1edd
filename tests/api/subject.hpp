// A ring under test, behind function pointers. Only these thin wrappers are compiled for each ring;
// checks.cpp holds the checks, once. The wrappers never allocate.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ntt/ntt.hpp>
#include <span>
#include <string_view>
#include <type_traits>

#include "erased.hpp"
#include "support/shape_of.hpp"

namespace api {
namespace wrap {

inline void store(Out out, const auto& numbers) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = numbers[i];
}

template <class R>
void multiply(Out out, In a, In b) {
  store(out, ntt::Poly<R>::from(a) * ntt::Poly<R>::from(b));
}

template <class R>
void sum_of_products(Out out, In a, In b, int terms) {
  const ntt::Spectrum<R> x = ntt::forward(ntt::Poly<R>::from(a)), y = ntt::forward(ntt::Poly<R>::from(b));
  ntt::Spectrum<R> sum;
  for (int i = 0; i < terms; ++i) sum += x * y;
  store(out, ntt::inverse(sum));
}

template <class R>
void values(Out out, In a) {
  store(out, ntt::forward(ntt::Poly<R>::from(a)).values());
}

template <class R>
void sum_of_values(Out out, In values, int terms) {
  const auto term = ntt::Spectrum<R>::from_values(values);
  ntt::Spectrum<R> sum = term;
  for (int i = 1; i < terms; ++i) sum += term;
  store(out, ntt::inverse(sum));
}

template <class R, std::uint64_t Bound, std::size_t Rank>
void matvec(Out out, In matrix, In vector) {
  constexpr std::size_t n = R::degree;
  std::array<std::array<ntt::Poly<R>, Rank>, Rank> m;
  std::array<ntt::Small<R, Bound>, Rank> v;
  for (std::size_t i = 0; i < Rank; ++i) {
    for (std::size_t j = 0; j < Rank; ++j)
      m[i][j] = ntt::Poly<R>::from(matrix.subspan((i * Rank + j) * n, n));
    v[i] = ntt::Small<R, Bound>::from(vector.subspan(i * n, n));
  }
  if constexpr (Rank == 1) {
    store(out, m[0][0] * v[0]);
  } else {
    const auto result = ntt::matvec(m, v);
    for (std::size_t i = 0; i < Rank; ++i) store(out.subspan(i * n, n), result[i]);
  }
}

template <class R>
inline constexpr std::string_view named_back_end{};

template <auto Q, auto N, class... Options>
inline constexpr std::string_view named_back_end<ntt::Ring<Q, N, Options...>> =
    (std::is_same_v<Options, ntt::arch::Scalar> || ...) ? "scalar"
    : (std::is_same_v<Options, ntt::arch::Avx2> || ...) ? "avx2"
                                                        : "";

}  // namespace wrap

/// Only the ring's numbers. The functions below add operations, each at a cost in compile time.
template <class R>
constexpr Subject bare() {
  return {.ring = support::shape_of<R>, .named_back_end = wrap::named_back_end<R>, .backend = [] {
            return ntt::backend<R>();
          }};
}

template <class R>
constexpr Subject products() {
  Subject subject = bare<R>();
  subject.multiply = wrap::multiply<R>;
  return subject;
}

template <class R>
constexpr Subject products_and_spectra() {
  Subject subject = products<R>();
  subject.sum_of_products = wrap::sum_of_products<R>;
  if constexpr (R::has_transform) {
    subject.root = []() -> std::uint64_t { return R::root(); };
    subject.values = wrap::values<R>;
    subject.sum_of_values = wrap::sum_of_values<R>;
  }
  return subject;
}

/// A square matrix times a vector of Small; at rank 1, a Poly times a Small.
template <class R, std::uint64_t Bound, std::size_t Rank = 1>
constexpr Subject small_products() {
  Subject subject = bare<R>();
  subject.bound = Bound;
  subject.rank = Rank;
  subject.matvec = wrap::matvec<R, Bound, Rank>;
  return subject;
}

/// The AVX2 back end where the target has one, so that the tests also build elsewhere.
#ifdef __x86_64__
using VectorArch = ntt::arch::Avx2;
#else
using VectorArch = ntt::arch::Scalar;
#endif

}  // namespace api
