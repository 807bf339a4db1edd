// 1/a, in constant time but for whether it exists.
#pragma once

#include <optional>

#include "ntt/poly.hpp"

NTT_DETAIL_BEGIN

/// Writes 1/a, and returns whether there is one.
///
/// Each block of the transform is a product of fields whose degrees divide the block size k. So a unit has
/// a^(q^k - 1) = 1, and its reciprocal is a^(q - 2) times (a^(q - 1))^(q^i) for i from 1 to k - 1.
template <class R>
bool invert_by_transform(typename R::Coefficient* result, const typename R::Coefficient* a) {
  using S = SetupOf<R>;
  using T = typename R::Coefficient;
  constexpr std::size_t n = R::degree;
  const auto multiply = [](T* target, const T* left, const T* right) {
    S::template multiply_spectra<Job{1, 1, {0, true}, {0, true}, true}>(&target, &left, &right);
  };
  const auto power = [&](T* target, const T* base, std::uint64_t exponent) {
    __builtin_memcpy(target, base, n * sizeof(T));
    for (int bit = bit_length(exponent) - 2; bit >= 0; --bit) {
      multiply(target, target, target);
      if ((exponent >> bit & 1) != 0) multiply(target, target, base);
    }
  };

  Scratch<T, 3 * n, 12288> scratch{Uninitialized{}};
  T* const spectrum = scratch.data();
  T* conjugate = spectrum + n;
  T* spare = conjugate + n;
  S::with_spectrum([&]<class Engine>() { Engine::template forward<Operand{}, 1>(spectrum, a); });
  power(result, spectrum, R::modulus - 2);
  multiply(conjugate, result, spectrum);
  for (int i = 1; i < std::integral_constant<int, standard_geometry(S::q, S::n, S::cyclic).block>::value;
       ++i) {
    power(spare, conjugate, R::modulus);
    std::swap(spare, conjugate);
    multiply(result, result, conjugate);
  }

  multiply(spare, result, spectrum);
  S::with_spectrum([&]<class Engine>() {
    Engine::inverse(result, result);
    Engine::inverse(spare, spare);
  });
  zero_memory(conjugate, n * sizeof(T));
  conjugate[0] = 1;
  return all_equal(spare, conjugate, n);
}

NTT_DETAIL_END

namespace ntt {

/// 1/a, or nothing where a is no unit. Which of the two is all that this reveals.
template <detail::Polynomial A>
  requires detail::RingOf<A>::has_transform
NTT_PUBLIC std::optional<Poly<detail::RingOf<A>>> reciprocal(const A& a) {
  using R = detail::RingOf<A>;
  std::optional<Poly<R>> result(std::in_place);
  const bool exists = detail::invert_by_transform<R>(detail::Access::data(*result),
                                                     detail::Access::data(static_cast<const Poly<R>&>(a)));
  if (!detail::declassify(exists)) result.reset();
  return result;
}

}  // namespace ntt
