// Inner products and matrix products, which transform each operand once and each sum once.
#pragma once

#include <array>

#include "ntt/sum.hpp"

NTT_DETAIL_BEGIN

template <class B, class A>
concept OperandLike = AnyOperand<B> && std::same_as<RingOf<A>, RingOf<B>>;

/// A Spectrum when both operands are, and otherwise a Poly.
template <class A, class B>
using SumOf = std::conditional_t<Traits<A>::operand.transformed && Traits<B>::operand.transformed,
                                 Spectrum<RingOf<A>>, Poly<RingOf<A>>>;

/// A contiguous range of operands, whose length only the running program need know.
template <class Operands>
concept OperandRange = requires(const Operands& operands) {
  std::ranges::size(operands);
  requires AnyOperand<std::remove_cvref_t<decltype(*std::ranges::data(operands))>>;
};

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t Count>
inline constexpr bool is_array<std::array<T, Count>> = true;

/// The Sum that takes this spectrum on its right.
template <class R, std::uint64_t Bound>
Sum<R, Bound> sum_for(const Spectrum<R, Bound>&);

template <class B>
decltype(auto) as_spectrum(const B& b) {
  if constexpr (Polynomial<B>) {
    return forward(b);
  } else {
    return (b);
  }
}

/// Room for a sum of this many terms. With none, it is zero already.
template <class Result, std::size_t Terms>
Result room_for_sum(std::size_t /*row*/ = 0) {
  return Terms == 0 ? Result() : Access::blank<Result>();
}

template <class Result, std::size_t Columns, std::size_t... Row, class Left, class B>
std::array<Result, sizeof...(Row)> sums(std::index_sequence<Row...>, Left left, const B* right) {
  std::array<Result, sizeof...(Row)> results{room_for_sum<Result, Columns>(Row)...};
  if constexpr (sizeof...(Row) * Columns != 0)
    sum_products<sizeof...(Row), Columns>(results.data(), left, right);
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

/// The same for two contiguous ranges of one length.
template <detail::OperandRange Us, detail::OperandRange Vs>
  requires detail::OperandLike<detail::ElementOf<const Vs>, detail::ElementOf<const Us>> &&
           (!detail::is_array<Us> || !detail::is_array<Vs>)
NTT_PUBLIC auto dot(const Us& us, const Vs& vs) {
  using A = detail::ElementOf<const Us>;
  using B = detail::ElementOf<const Vs>;
  const std::size_t count = detail::common_length(std::ranges::size(us), std::ranges::size(vs));
  const B* const right = std::ranges::data(vs);
  decltype(detail::sum_for(detail::as_spectrum(*right))) sum;
  for (std::size_t j = 0; j < count; ++j) sum.add(std::ranges::data(us)[j], detail::as_spectrum(right[j]));
  if constexpr (detail::Polynomial<detail::SumOf<A, B>>) {
    return sum.poly();
  } else {
    return sum.spectrum();
  }
}

/// Result i is the sum of m[i][j] v[j].
template <detail::AnyOperand A, detail::OperandLike<A> B, std::size_t K, std::size_t L>
NTT_PUBLIC std::array<detail::SumOf<A, B>, L> matvec(const std::array<std::array<A, K>, L>& m,
                                                     const std::array<B, K>& v) {
  return detail::sums<detail::SumOf<A, B>, K>(
      std::make_index_sequence<L>{}, [&](int i, int j) -> const A& { return m.data()[i].data()[j]; },
      v.data());
}

/// Result i is the sum of m[j][i] v[j].
template <detail::AnyOperand A, detail::OperandLike<A> B, std::size_t K, std::size_t L>
NTT_PUBLIC std::array<detail::SumOf<A, B>, K> matvec_transposed(const std::array<std::array<A, K>, L>& m,
                                                                const std::array<B, L>& v) {
  return detail::sums<detail::SumOf<A, B>, L>(
      std::make_index_sequence<K>{}, [&](int i, int j) -> const A& { return m.data()[j].data()[i]; },
      v.data());
}

}  // namespace NTT_NAMESPACE
