// Products and transforms on the caller's own buffers: contiguous ranges of n built-in integers.
// They take any alignment and any values, and give results in [0, q). An output may overlap an input.
#pragma once

#include <optional>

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

template <class RingEngine, class Numbers>
using ResidueSource = Source<RingEngine, Numbers, Takes<RingEngine>::template AsCoefficients>;

template <class RingEngine, bool Inverse, class Data>
void transform_in_place(Data& data) {
  using Calls = SpectrumCalls<RingEngine>;
  using Format = typename Calls::Format;
  if constexpr (has_own_kernels<RingEngine, Data>()) {
    Calls::with_transform([&]<class Transform>() {
      const Source<RingEngine, Data, Takes<RingEngine, Transform>::template ToTransform> source(data);
      write_output<RingEngine, Transform::writes_any_type>(data, [&](auto sink) {
        if constexpr (Inverse) Transform::inverse(sink, source.buffer());
        if constexpr (!Inverse) Transform::forward(sink, source.buffer());
      });
    });
  } else {
    const ResidueSource<RingEngine, Data> source(data);
    write_output<RingEngine, false>(data, [&](auto sink) {
      if constexpr (Inverse) {
        Calls::inverse(sink, Format::values(source.buffer().data()), false);
      } else {
        Calls::forward(Format::target(sink.data), source.buffer());
        Calls::settle(sink, Format::values(sink.data), false);
      }
    });
  }
}

template <class RingEngine, bool Adds, class Out, class A, class B>
void multiply_in_own_kernel(Out& out, A& a, B& b) {
  SpectrumCalls<RingEngine>::with_transform([&]<class Transform>() {
    const Source<RingEngine, A, Takes<RingEngine, Transform>::template ToMultiply> x(a);
    const Source<RingEngine, B, Takes<RingEngine, Transform>::template ToMultiply> y(b);
    if constexpr (Adds) {
      const Source<RingEngine, Out, Takes<RingEngine, Transform>::template ToMultiply> addend(out);
      write_output<RingEngine, true>(
          out,
          [&](auto sink) {
            Transform::multiply_values(Added{sink, addend.buffer()}, x.buffer(), y.buffer());
          },
          x, y);
    } else {
      write_output<RingEngine, true>(
          out, [&](auto sink) { Transform::multiply_values(sink, x.buffer(), y.buffer()); }, x, y);
    }
  });
}

template <class RingEngine, bool Adds, class Out, class A, class B>
void multiply_standard(Out& out, A& a, B& b) {
  using Calls = SpectrumCalls<RingEngine>;
  using Format = typename Calls::Format;
  if constexpr (has_own_kernels<RingEngine, Out, A, B>()) {
    multiply_in_own_kernel<RingEngine, Adds>(out, a, b);
  } else {
    const ResidueSource<RingEngine, A> x(a);
    const ResidueSource<RingEngine, B> y(b);
    const auto multiply = [&](typename Format::Residues product) {
      const auto target = Format::target(product.data);
      const auto left = Format::values(x.buffer().data());
      const auto right = Format::values(y.buffer().data());
      const bool holds_factor = Calls::template dot<1, true>(&target, &left, &right, 1);
      Calls::settle(product, filled(target), holds_factor);
    };
    if constexpr (Adds) {
      const ResidueSource<RingEngine, Out> addend(out);
      OuterScratch<typename RingEngine::Coefficient, RingEngine::n, RingEngine::wiped> memory{
          Uninitialized{}};
      const auto product = into<RingEngine::residues>(memory.data());
      multiply(product);
      write_output<RingEngine, false>(out, [&](auto sink) {
        ElementwiseCalls<RingEngine>::map(eltwise::Add{}, sink, addend.buffer(), filled(product));
      });
    } else {
      write_output<RingEngine, false>(out, multiply, x, y);
    }
  }
}

/// Whether an item's numbers outlive the item.
template <class Item>
inline constexpr bool stays_put =
    std::is_lvalue_reference_v<Item> || std::ranges::enable_borrowed_range<std::remove_cvref_t<Item>>;

/// Into a spectrum's memory, and as many terms at a time as one kernel takes, if it can read them where they
/// lie. Returns whether that holds the factor.
template <class RingEngine, class Left, class Right>
bool sum_of_values(typename RingEngine::Coefficient* total, Left left, Right right, std::size_t count) {
  using Calls = SpectrumCalls<RingEngine>;
  using Format = typename Calls::Format;
  using A = std::iter_reference_t<Left>;
  using B = std::iter_reference_t<Right>;
  constexpr bool in_place = stays_put<A> && stays_put<B> && ResidueSource<RingEngine, A>::direct &&
                            ResidueSource<RingEngine, B>::direct;
  constexpr int most = in_place ? Calls::most_columns : 1;
  std::optional<OuterScratch<typename RingEngine::Coefficient, RingEngine::n, RingEngine::wiped>> later;
  bool holds_factor = false;
  for (std::size_t done = 0; done < count; done += most) {
    if (done != 0 && !later) later.emplace(Uninitialized{});
    const auto part = Format::target(later ? later->data() : total);
    const auto terms = static_cast<int>(smaller<std::size_t>(count - done, most));
    typename Format::Values x[unsigned{most}];
    typename Format::Values y[unsigned{most}];
    for (int j = 0; j < terms; ++j, ++left, ++right) {
      A&& a = *left;
      B&& b = *right;
      const ResidueSource<RingEngine, A> a_source(a);
      const ResidueSource<RingEngine, B> b_source(b);
      x[j] = Format::values(a_source.buffer().data());
      y[j] = Format::values(b_source.buffer().data());
      if (j + 1 < terms) continue;
      for_each_constant<most>([&]<int Fewer>() {
        if (Fewer == j) holds_factor = Calls::template dot<Fewer + 1, true>(&part, x, y, 1);
      });
    }
    if (later)
      ElementwiseCalls<RingEngine>::map(eltwise::Add{}, Format::target(total), Format::values(total),
                                        filled(part));
  }
  if (count == 0) zero_memory(total, RingEngine::n * sizeof *total);
  return holds_factor;
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

template <class R, detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply(Out&& out, A&& a, B&& b) {
  using RingEngine = detail::EngineOf<R>;
  const detail::ResidueSource<RingEngine, A> x(a);
  const detail::ResidueSource<RingEngine, B> y(b);
  detail::write_output<RingEngine, false>(
      out,
      [&](auto sink) { detail::ProductCalls<RingEngine>::multiply_one(sink.data, x.buffer(), y.buffer()); },
      x, y);
}

/// In place, to the standard transform.
template <class R, detail::OutputBuffer Data>
NTT_PUBLIC void forward(Data&& data) {
  if constexpr (detail::needs_transform<R>()) detail::transform_in_place<detail::EngineOf<R>, false>(data);
}

/// In place, from the standard transform.
template <class R, detail::OutputBuffer Data>
NTT_PUBLIC void inverse(Data&& data) {
  if constexpr (detail::needs_transform<R>()) detail::transform_in_place<detail::EngineOf<R>, true>(data);
}

/// The same, times c. That takes a pass of its own.
template <class R, detail::OutputBuffer Data, detail::Integer C>
NTT_PUBLIC void inverse(Data&& data, C c) {
  using RingEngine = detail::EngineOf<R>;
  if constexpr (detail::needs_transform<R>()) {
    using Calls = detail::SpectrumCalls<RingEngine>;
    const detail::ResidueSource<RingEngine, Data> source(data);
    detail::write_output<RingEngine, false>(data, [&](auto sink) {
      Calls::inverse(sink, Calls::Format::values(source.buffer().data()), false);
      detail::ElementwiseCalls<RingEngine>::scale(sink.data, detail::filled(sink),
                                                  RingEngine::ModuloQ::of(c));
    });
  }
}

/// The product of two standard transforms.
template <class R, detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply_values(Out&& out, A&& a, B&& b) {
  if constexpr (detail::needs_transform<R>())
    detail::multiply_standard<detail::EngineOf<R>, false>(out, a, b);
}

/// Adds the product of two standard transforms to a third.
template <class R, detail::OutputBuffer Total, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply_add_values(Total&& sum, A&& a, B&& b) {
  if constexpr (detail::needs_transform<R>()) detail::multiply_standard<detail::EngineOf<R>, true>(sum, a, b);
}

/// The sum of u[j] v[j], for two ranges of standard transforms.
template <class R, detail::OutputBuffer Out, detail::MultiPass U, detail::MultiPass V>
  requires detail::IntegerBuffer<detail::ItemOf<U>> && detail::IntegerBuffer<detail::ItemOf<V>>
NTT_PUBLIC void dot_values(Out&& out, U&& u, V&& v) {
  using RingEngine = detail::EngineOf<R>;
  if constexpr (detail::needs_transform<R>()) {
    using Calls = detail::SpectrumCalls<RingEngine>;
    const std::size_t count = detail::common_length(static_cast<std::size_t>(std::ranges::distance(u)),
                                                    static_cast<std::size_t>(std::ranges::distance(v)));
    detail::OuterScratch<typename R::Coefficient, R::degree, RingEngine::wiped> total{
        detail::Uninitialized{}};
    const bool holds_factor =
        detail::sum_of_values<RingEngine>(total.data(), std::ranges::begin(u), std::ranges::begin(v), count);
    detail::write_output<RingEngine, false>(
        out, [&](auto sink) { Calls::settle(sink, Calls::Format::values(total.data()), holds_factor); });
  }
}

NTT_REFUSE_POINTERS(void multiply)
NTT_REFUSE_POINTERS(void forward)
NTT_REFUSE_POINTERS(void inverse)
NTT_REFUSE_POINTERS(void multiply_values)
NTT_REFUSE_POINTERS(void multiply_add_values)
NTT_REFUSE_POINTERS(void dot_values)

}  // namespace NTT_NAMESPACE
