// Products and transforms on the caller's own buffers: contiguous ranges of n built-in integers.
// They take any alignment and any values, and give results in [0, q). An output may overlap an input.
#pragma once

#include "ntt/bit_reverse.hpp"
#include "ntt/engine/buffer_calls.hpp"
#include "ntt/ring.hpp"

NTT_DETAIL_BEGIN

template <class R>
constexpr bool needs_transform() {
  if constexpr (!R::has_transform) {
    static_assert(possible<Modulus<R::modulus>, Degree<R::degree>>,
                  "ntt: this ring has no transform. Use multiply, or a Spectrum (docs/errors.md).");
  }
  return R::has_transform;
}

template <class R, bool Inverse, class Data>
void transform_in_place(Data& data) {
  using S = EngineOf<R>;
  if constexpr (needs_transform<R>()) {
    S::with_standard([&]<class T>() {
      const Source<S, Data, Takes<S, T>::template ToTransform> source(data);
      write_output<S, true>(data, [&](auto sink) {
        if constexpr (Inverse) T::template inverse<true>(sink, source.buffer());
        if constexpr (!Inverse) T::template forward<true>(sink, source.buffer());
      });
    });
  }
}

template <class R, bool Adds, class Out, class A, class B>
void multiply_standard(Out& out, A& a, B& b) {
  using S = EngineOf<R>;
  if constexpr (needs_transform<R>()) {
    S::with_standard([&]<class T>() {
      const Source<S, A, Takes<S, T>::template ToMultiply> x(a);
      const Source<S, B, Takes<S, T>::template ToMultiply> y(b);
      if constexpr (Adds) {
        const Source<S, Out, Takes<S, T>::template ToMultiply> addend(out);
        write_output<S, true>(
            out, [&](auto sink) { T::multiply_values(Added{sink, addend.buffer()}, x.buffer(), y.buffer()); },
            x, y);
      } else {
        write_output<S, true>(
            out, [&](auto sink) { T::multiply_values(sink, x.buffer(), y.buffer()); }, x, y);
      }
    });
  }
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

template <class R, detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply(Out&& out, A&& a, B&& b) {
  using S = detail::EngineOf<R>;
  const detail::Source<S, A, detail::Takes<S>::template AsCoefficients> x(a);
  const detail::Source<S, B, detail::Takes<S>::template AsCoefficients> y(b);
  detail::write_output<S, false>(
      out, [&](auto sink) { S::multiply_one(sink.data, x.buffer(), y.buffer()); }, x, y);
}

/// In place, to the standard transform.
template <class R, detail::OutputBuffer Data>
NTT_PUBLIC void forward(Data&& data) {
  detail::transform_in_place<R, false>(data);
}

/// In place, from the standard transform.
template <class R, detail::OutputBuffer Data>
NTT_PUBLIC void inverse(Data&& data) {
  detail::transform_in_place<R, true>(data);
}

/// The product of two standard transforms.
template <class R, detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply_values(Out&& out, A&& a, B&& b) {
  detail::multiply_standard<R, false>(out, a, b);
}

/// Adds the product of two standard transforms to a third.
template <class R, detail::OutputBuffer Total, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply_add_values(Total&& sum, A&& a, B&& b) {
  detail::multiply_standard<R, true>(sum, a, b);
}

}  // namespace NTT_NAMESPACE
