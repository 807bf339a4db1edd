// 1/a, in constant time but for whether it exists.
#pragma once

#include <optional>

#include "ntt/engine/spectrum_calls.hpp"
#include "ntt/kernel/divsteps.hpp"
#include "ntt/kernel/field_divsteps.hpp"
#include "ntt/poly.hpp"

NTT_DETAIL_BEGIN

/// Writes 1/a, and returns whether there is one.
///
/// Each block of the transform is a product of fields whose degrees divide the block size k. So a unit has
/// a^(q^k - 1) = 1, and its reciprocal is a^(q - 2) times (a^(q - 1))^(q^i) for i from 1 to k - 1.
template <class R>
bool invert_by_transform(typename R::Coefficient* result, const typename R::Coefficient* a) {
  using RingEngine = EngineOf<R>;
  using T = typename R::Coefficient;
  constexpr std::size_t n = R::degree;
  using Calls = SpectrumCalls<RingEngine>;
  using Format = typename Calls::Format;
  bool leaves_factor = false;
  const auto multiply = [&](T* target, const T* left, const T* right) {
    const auto sink = Format::target(target);
    const auto x = Format::values(left);
    const auto y = Format::values(right);
    leaves_factor = Calls::template dot<1, true>(&sink, &x, &y, 1);
  };
  const auto power = [&](T* target, const T* base, std::uint64_t exponent) {
    copy_memory(target, base, n * sizeof(T));
    for (int bit = bit_length(exponent) - 2; bit >= 0; --bit) {
      multiply(target, target, target);
      if ((exponent >> bit & 1) != 0) multiply(target, target, base);
    }
  };

  Scratch<T, 3 * n, RingEngine::wiped, 12288> scratch{Uninitialized{}};
  T* const spectrum = scratch.data();
  T* conjugate = spectrum + n;
  T* spare = conjugate + n;
  Calls::forward(Format::target(spectrum), assume<RingEngine::residues>(a));
  power(result, spectrum, R::modulus - 2);
  multiply(conjugate, result, spectrum);
  for (int i = 1; i < constant<standard_factorization(RingEngine::shape).block>; ++i) {
    power(spare, conjugate, R::modulus);
    std::swap(spare, conjugate);
    multiply(result, result, conjugate);
  }

  // Under a product x y f, the unit is 1/f, and so the reciprocal that it has found is 1/(a f^2).
  if (leaves_factor) {
    constexpr std::uint64_t square = mul_mod(Format::factor, Format::factor, R::modulus);
    Calls::settle({result}, Format::values(result), false);
    ElementwiseCalls<RingEngine>::scale(result, assume<RingEngine::residues>(result), square);
  }
  multiply(spare, result, spectrum);
  Calls::inverse({result}, Format::values(result), false);
  Calls::inverse({spare}, Format::values(spare), leaves_factor);
  zero_memory(conjugate, n * sizeof(T));
  conjugate[0] = 1;
  return ElementwiseCalls<RingEngine>::largest(eltwise::Distance{}, assume<RingEngine::residues>(spare),
                                               assume<RingEngine::residues>(conjugate)) == 0;
}

/// A composite modulus may have a transform too, but its blocks are no fields.
template <class R>
concept InvertsByTransform = R::has_transform && is_prime(R::modulus);

/// The rings of NTRU and its kin.
template <class R>
concept InvertsByDivsteps = EngineOf<R>::shape.quotient == cyclic && is_prime(R::degree) &&
                            (R::modulus == 3 || (R::modulus & (R::modulus - 1)) == 0);

/// The rings of NTRU Prime and their kin.
template <class R>
concept InvertsModuloTrinomial = EngineOf<R>::shape.quotient.is_trinomial && is_prime(R::modulus);

/// More than the registers that a reciprocal may spill.
inline constexpr std::size_t divsteps_frame = 2048;

/// Not inlined, so that its state has left the stack before any product needs room there.
template <class State, bool Wiped, class T>
NTT_NOINLINE bool invert_modulo_prime(T* result, const T* a) {
  Scratch<State, 1, Wiped> state{Uninitialized{}};
  const std::uint64_t exists = state.data()->invert(result, a);
  if constexpr (Wiped) wipe_stack(divsteps_frame + stack_below_kernel);
  return (exists & 1) != 0;
}

/// Writes 1/a modulo `D`, and returns whether there is one; `result` must not be `a`. Modulo Phi, a's last
/// coefficient must be zero, and the result is left to be reduced. Where a is zero modulo 2 or 3, so is it.
template <class R, InverseModulo D>
  requires InvertsByDivsteps<R>
bool invert_by_divsteps(typename R::Coefficient* result, const typename R::Coefficient* a) {
  using T = typename R::Coefficient;
  constexpr std::size_t n = R::degree;
  using RingEngine = EngineOf<R>;
  constexpr unsigned prime = R::modulus == 3 ? 3 : 2;
  const bool exists = invert_modulo_prime<Divsteps<prime, n, D>, RingEngine::wiped>(result, a);
  if constexpr (R::modulus > 3 || R::modulus == 0) {
    // Newton's step, v <- v (2 - a v), squares 1 - a v, and so doubles the bits that are right.
    Scratch<T, n, RingEngine::wiped, largest_value_in_place> scratch{Uninitialized{}};
    T* const factor = scratch.data();
    for (int bits = 1; bits < bit_length(R::modulus - 1); bits *= 2) {
      ProductCalls<RingEngine>::multiply_one(factor, assume<RingEngine::residues>(a),
                                             assume<RingEngine::residues>(result));
      factor[0] = static_cast<T>(factor[0] - 2U);
      for (std::size_t i = 0; i < n; ++i)
        factor[i] = static_cast<T>((R::modulus - factor[i]) & (R::modulus - 1));
      ProductCalls<RingEngine>::multiply_one(result, assume<RingEngine::residues>(result),
                                             assume<RingEngine::residues>(factor));
    }
  }
  return exists;
}

/// Writes 1/a, and returns whether there is one. Where a is zero, so is the result.
template <InvertsModuloTrinomial R>
bool invert_modulo_trinomial(typename R::Coefficient* result, const typename R::Coefficient* a) {
  using RingEngine = EngineOf<R>;
  constexpr Quotient ntru_prime{.constant = -1, .is_trinomial = true, .middle = -1, .power = 1};
  if constexpr (R::modulus == 3 && RingEngine::shape.quotient == ntru_prime) {
    return invert_modulo_prime<Divsteps<3, R::degree, InverseModulo::trinomial>, RingEngine::wiped>(result,
                                                                                                    a);
  } else {
    return RingEngine::on_baseline([&]<class Arch>() {
      using State = FieldDivsteps<typename RingEngine::template Elementwise<Arch>, R::modulus, R::degree,
                                  RingEngine::shape.quotient>;
      return invert_modulo_prime<State, RingEngine::wiped>(result, a);
    });
  }
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// 1/a, or nothing where a is no unit. Which of the two is all that this reveals.
/// The ring must have a prime modulus, and a transform or a trinomial; or be cyclic of prime degree, with q =
/// 3 or a power of two.
template <detail::Polynomial A>
  requires(detail::InvertsByTransform<detail::RingOf<A>> || detail::InvertsByDivsteps<detail::RingOf<A>> ||
           detail::InvertsModuloTrinomial<detail::RingOf<A>>)
NTT_PUBLIC std::optional<Poly<detail::RingOf<A>>> reciprocal(const A& a) {
  using R = detail::RingOf<A>;
  std::optional<Poly<R>> result(std::in_place);
  auto* const target = detail::Access::data(*result);
  const Poly<R>& poly = a;
  bool exists = false;
  if constexpr (detail::InvertsByTransform<R>) {
    exists = detail::invert_by_transform<R>(target, detail::Access::data(poly));
  } else if constexpr (detail::InvertsModuloTrinomial<R>) {
    exists = detail::invert_modulo_trinomial<R>(target, detail::Access::data(poly));
  } else {
    exists =
        detail::invert_by_divsteps<R, detail::InverseModulo::binomial>(target, detail::Access::data(poly));
  }
  if (!detail::declassify(exists)) result.reset();
  return result;
}

}  // namespace NTT_NAMESPACE
