// The public value types, as the layers below see them.
#pragma once

#include <array>
#include <vector>

#include "ntt/engine/diagnostics.hpp"
#include "ntt/engine/integers.hpp"
#include "ntt/engine/products.hpp"

namespace NTT_NAMESPACE {
template <class R>
class Poly;
template <class R, std::uint64_t Bound>
class Small;
template <class R, std::uint64_t Bound>
class Spectrum;
}  // namespace NTT_NAMESPACE

namespace NTT_NAMESPACE::detail {

/// The library's own way into its public types.
struct Access {
  template <class T>
  NTT_PUBLIC static T blank() {
    return T(Uninitialized{});
  }
  template <class T>
  NTT_PUBLIC static auto& storage(T& value) {
    return value.storage_;
  }
  template <class T>
  NTT_PUBLIC static auto* data(T& value) {
    return value.storage_.data();
  }
  template <class T, class... Arguments>
  NTT_PUBLIC static void combine(T& spectrum, const Arguments&... arguments) {
    spectrum.combine(arguments...);
  }
};

}  // namespace NTT_NAMESPACE::detail

NTT_DETAIL_BEGIN

/// What the planner needs to know of each kind of operand.
template <class T>
struct Traits {};

/// Helper primes must hold the negative of a Small's coefficient.
constexpr std::uint64_t largest_small(std::uint64_t q) {
  return leaves_room(q) ? q / 2 : tuning::largest_small_in_full_word - 1;
}

/// A bound of 0 would mean none. So does one that is too large.
constexpr Operand small_operand(std::uint64_t q, std::uint64_t bound) {
  const Int limit = smaller<Int>(bound, modulus_value(q) / 2);
  if (limit > largest_small(q)) return {};
  return {larger<std::uint64_t>(static_cast<std::uint64_t>(limit), 1)};
}

template <class R>
struct Traits<Poly<R>> {
  using Ring = R;
  static constexpr Operand operand{};
};
template <class R, std::uint64_t Bound>
struct Traits<Small<R, Bound>> {
  using Ring = R;
  static constexpr Operand operand = small_operand(R::modulus, Bound);
};
template <class R, std::uint64_t Bound>
struct Traits<Spectrum<R, Bound>> {
  using Ring = R;
  static constexpr Operand operand{
      Bound == 0 || R::has_transform ? 0 : small_operand(R::modulus, Bound).bound, true};
};

template <class T>
using RingOf = typename Traits<T>::Ring;

template <class T>
concept AnyOperand = requires { Traits<T>::operand; };

template <class T>
concept Polynomial = !Traits<T>::operand.transformed;

template <class B, class A>
concept PolynomialLike = Polynomial<B> && std::same_as<RingOf<A>, RingOf<B>>;

/// A Poly's coefficients or a Small's. Each is written only through a sink of this range.
template <Polynomial A>
auto coefficients_of(const A& a) {
  using Stored = std::remove_cvref_t<decltype(*Access::data(a))>;
  constexpr Range range = Traits<A>::operand.coefficients(RingOf<A>::modulus);
  return assume<Range{range.lo, smaller(range.hi, range_of_type<Stored>.hi)}>(Access::data(a));
}

/// Any Small's signed coefficients.
template <std::uint64_t Q, class T = Signed<coefficient_bits(Q)>>
using AnySmall =
    Buffer<T, Range{-Int{largest_small(Q)}, smaller<Int>(largest_small(Q), range_of_type<T>.hi)}>;

/// The same coefficients, for a kernel that serves every bound.
template <Polynomial A>
auto coefficients_with_any_bound(const A& a) {
  if constexpr (Traits<A>::operand.bound == 0) {
    return coefficients_of(a);
  } else {
    return widen<AnySmall<RingOf<A>::modulus>::range>(coefficients_of(a));
  }
}

template <std::uint64_t Q>
using CenteredCoefficient = Signed<bit_length(centered_range(Q).hi) + 1>;

template <class R>
auto into_coefficients(Poly<R>& a) {
  return into<EngineOf<R>::residues>(Access::data(a));
}

/// A new Poly, made by one step on each of the operands' coefficients, in words of this type.
template <class R, class Word = void, class Step, class... A>
Poly<R> mapped(Step step, const A&... operands) {
  auto result = Access::blank<Poly<R>>();
  ElementwiseCalls<EngineOf<R>>::template map<Word>(step, into_coefficients(result),
                                                    coefficients_with_any_bound(operands)...);
  return result;
}

/// N numbers for the caller to keep: a std::array or, above 16 KiB, a std::vector.
template <class T, std::size_t N>
using Container =
    std::conditional_t<N * sizeof(T) <= largest_value_in_place, std::array<T, N>, std::vector<T>>;

template <class T, std::size_t N>
void make_room(std::array<T, N>&, std::size_t) {}
template <class T>
void make_room(std::vector<T>& numbers, std::size_t n) {
  numbers.resize(n);
}

NTT_DETAIL_END
