// Inner products and matrix products, which transform each operand once and each sum once.
#pragma once

#include <array>

#include "ntt/spectrum.hpp"

NTT_DETAIL_BEGIN

template <class B, class A>
concept OperandLike = AnyOperand<B> && std::same_as<RingOf<A>, RingOf<B>>;

/// A Spectrum when both operands are, and otherwise a Poly.
template <class A, class B>
using SumOf = std::conditional_t<Traits<A>::operand.transformed && Traits<B>::operand.transformed,
                                 Spectrum<RingOf<A>>, Poly<RingOf<A>>>;

/// Room for a sum of this many terms. With none, it is zero already.
template <class Result, std::size_t Terms>
Result room_for_sum(std::size_t /*row*/ = 0) {
  return Terms == 0 ? Result() : Access::blank<Result>();
}

template <class Result, std::size_t... Row, class Left, class B, std::size_t Columns>
std::array<Result, sizeof...(Row)> sums(std::index_sequence<Row...>, Left left,
                                        const std::array<B, Columns>& right) {
  std::array<Result, sizeof...(Row)> results{room_for_sum<Result, Columns>(Row)...};
  if constexpr (sizeof...(Row) * Columns != 0)
    sum_products<sizeof...(Row), Columns>(results.data(), left, right.data());
  return results;
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// The sum of u[j] v[j]. Each array holds Polys, Smalls or Spectrums.
template <detail::AnyOperand A, detail::OperandLike<A> B, std::size_t K>
NTT_PUBLIC detail::SumOf<A, B> dot(const std::array<A, K>& u, const std::array<B, K>& v) {
  auto result = detail::room_for_sum<detail::SumOf<A, B>, K>();
  if constexpr (K != 0) {
    detail::sum_products<1, K>(&result, [&](int, int j) -> const A& { return u.data()[j]; }, v.data());
  }
  return result;
}

/// Result i is the sum of m[i][j] v[j].
template <detail::AnyOperand A, detail::OperandLike<A> B, std::size_t K, std::size_t L>
NTT_PUBLIC std::array<detail::SumOf<A, B>, L> matvec(const std::array<std::array<A, K>, L>& m,
                                                     const std::array<B, K>& v) {
  return detail::sums<detail::SumOf<A, B>>(
      std::make_index_sequence<L>{}, [&](int i, int j) -> const A& { return m.data()[i].data()[j]; }, v);
}

/// Result i is the sum of m[j][i] v[j].
template <detail::AnyOperand A, detail::OperandLike<A> B, std::size_t K, std::size_t L>
NTT_PUBLIC std::array<detail::SumOf<A, B>, K> matvec_transposed(const std::array<std::array<A, K>, L>& m,
                                                                const std::array<B, L>& v) {
  return detail::sums<detail::SumOf<A, B>>(
      std::make_index_sequence<K>{}, [&](int i, int j) -> const A& { return m.data()[j].data()[i]; }, v);
}

}  // namespace NTT_NAMESPACE
