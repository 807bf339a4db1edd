// The calls that check_faults.py compiles: one for each kind of stage.
#pragma once

#include <array>
#include <ntt/ntt.hpp>

namespace uses {

using namespace ntt;
using arch::Scalar;

template <class R>
Poly<R> product() {
  return Poly<R>() * Poly<R>();
}

template <class R>
Spectrum<R> spectrum() {
  return forward(Poly<R>());
}

template <class R>
void transform_buffer() {
  std::array<std::int16_t, R::degree> numbers{};
  forward<R>(reduced(numbers));
}

template <class R>
Spectrum<R> long_dot() {
  const std::array<Spectrum<R>, 64> operands;
  return dot(operands, operands);
}

template <class R>
Poly<R> long_dot_of_polynomials() {
  const std::array<Poly<R>, 64> operands;
  return dot(operands, operands);
}

template <class R, std::uint64_t Bound>
Spectrum<R> product_of_spectra() {
  return forward(Poly<R>()) * forward(Small<R, Bound>());
}

template <class R>
Spectrum<R> running_sum() {
  Sum<R> sum;
  sum.add(Spectrum<R>(), Spectrum<R>());
  return sum.spectrum();
}

}  // namespace uses
