// The public value types, as the layers below see them.
#pragma once

#include "ntt/engine/diagnostics.hpp"
#include "ntt/engine/integers.hpp"

namespace ntt {
template <class R>
class Poly;
template <class R, std::uint64_t Bound>
class Small;
template <class R, std::uint64_t Bound>
class Spectrum;
}  // namespace ntt

namespace ntt::detail {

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
};

}  // namespace ntt::detail

NTT_DETAIL_BEGIN

/// What the planner needs to know of each kind of operand.
template <class T>
struct Traits {};

/// A bound of 0 would mean none.
template <class R>
constexpr Operand small_operand(std::uint64_t bound) {
  return {larger<std::uint64_t>(smaller(bound, R::modulus / 2), 1)};
}

template <class R>
struct Traits<Poly<R>> {
  using Ring = R;
  static constexpr Operand operand{};
};
template <class R, std::uint64_t Bound>
struct Traits<Small<R, Bound>> {
  using Ring = R;
  static constexpr Operand operand = small_operand<R>(Bound);
};
template <class R, std::uint64_t Bound>
struct Traits<Spectrum<R, Bound>> {
  using Ring = R;
  static constexpr Operand operand{Bound == 0 || R::has_transform ? 0 : small_operand<R>(Bound).bound, true};
};

template <class T>
using RingOf = typename Traits<T>::Ring;

template <class T>
concept AnyOperand = requires { Traits<T>::operand; };

template <class T>
concept Polynomial = !Traits<T>::operand.transformed;

template <class B, class A>
concept PolynomialLike = Polynomial<B> && std::same_as<RingOf<A>, RingOf<B>>;

/// A new value, made by one step on each of the operands' residues.
template <class Result, class Step, class... Same>
Result mapped(Step step, const Same&... operands) {
  auto result = Access::blank<Result>();
  EngineOf<RingOf<Result>>::map(step, Access::data(result),
                                Access::data(static_cast<const Result&>(operands))...);
  return result;
}

NTT_DETAIL_END
