// Shifts and automorphisms, in rings modulo x^n + 1 and x^n - 1. Their powers are public.
#pragma once

#include "ntt/ring/permutations.hpp"
#include "ntt/spectrum.hpp"

NTT_DETAIL_BEGIN

template <class R>
constexpr void check_binomial() {
  static_assert(!EngineOf<R>::shape.quotient.is_trinomial,
                "ntt: shift and automorphism need x^n + 1 or x^n - 1 (docs/errors.md).");
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// a x^k, for any k.
template <detail::Polynomial A, detail::Integer K>
NTT_PUBLIC Poly<detail::RingOf<A>> shift(const A& a, K k) {
  using R = detail::RingOf<A>;
  using RingEngine = detail::EngineOf<R>;
  detail::check_binomial<R>();
  constexpr std::size_t n = R::degree;
  constexpr std::size_t period = detail::period_of(RingEngine::shape);
  const std::size_t power = detail::public_exponent(k, period);
  const bool negated = power >= n;
  const std::size_t wrapping = negated ? power - n : power;
  auto result = detail::Access::blank<Poly<R>>();
  const auto source = detail::coefficients_with_any_bound(a);
  detail::ElementwiseCalls<RingEngine>::copy_signed(detail::Access::data(result) + wrapping, source,
                                                    n - wrapping, negated);
  detail::ElementwiseCalls<RingEngine>::copy_signed(detail::Access::data(result),
                                                    source + static_cast<std::ptrdiff_t>(n - wrapping),
                                                    wrapping, period != n && !negated);
  return result;
}

/// a(x^k). It is an error unless k is coprime to 2n, or in a cyclic ring to n.
template <detail::Polynomial A, detail::Integer K>
NTT_PUBLIC Poly<detail::RingOf<A>> automorphism(const A& a, K k) {
  using R = detail::RingOf<A>;
  using RingEngine = detail::EngineOf<R>;
  detail::check_binomial<R>();
  constexpr std::size_t n = R::degree;
  constexpr std::size_t period = detail::period_of(RingEngine::shape);
  const std::size_t step = detail::public_reciprocal(detail::public_exponent(k, period), period);
  // The coefficient of each power of x in one period.
  detail::Scratch<typename R::Coefficient, period, RingEngine::wiped> powers{detail::Uninitialized{}};
  for (std::size_t first = 0; first < period; first += n)
    detail::ElementwiseCalls<RingEngine>::copy_signed(powers.data() + first,
                                                      detail::coefficients_with_any_bound(a), n, first != 0);
  auto result = detail::Access::blank<Poly<R>>();
  detail::gather_by_steps(detail::Access::data(result), powers.data(), n, step, period);
  return result;
}

/// The same, of a spectrum. After a complete transform it only moves values.
template <class R, std::uint64_t Bound, detail::Integer K>
NTT_PUBLIC Spectrum<R> automorphism(const Spectrum<R, Bound>& a, K k) {
  using RingEngine = detail::EngineOf<R>;
  if constexpr (R::has_transform && detail::standard_factorization(RingEngine::shape).block == 1) {
    constexpr std::size_t n = R::degree;
    constexpr std::size_t period = detail::period_of(RingEngine::shape);
    const std::size_t power = detail::public_exponent(k, period);
    detail::public_reciprocal(power, period);
    auto result = detail::Access::blank<Spectrum<R>>();
    const auto& source = detail::Access::storage(a);
    auto& target = detail::Access::storage(result);
    detail::permute_values(target.memory(),
                           reinterpret_cast<const typename R::Coefficient*>(source.values().data()), n,
                           period == n, power);
    target.set_holds_factor(source.holds_factor());
    return result;
  } else {
    return forward(automorphism(inverse(a), k));
  }
}

}  // namespace NTT_NAMESPACE
