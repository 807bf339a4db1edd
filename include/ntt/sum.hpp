// Sum: a sum of products, taken one at a time, so that a matrix never has to exist as a whole.
#pragma once

#include "ntt/engine/pending.hpp"
#include "ntt/ring/accumulator.hpp"
#include "ntt/spectrum.hpp"

namespace NTT_NAMESPACE {

/// It starts at zero, and takes any number of terms. Its right operands are of Spectrum<R, Bound>.
template <class R, std::uint64_t Bound = 0>
class Sum {
  using RingEngine = detail::EngineOf<R>;
  using Right = Spectrum<R, Bound>;

 public:
  NTT_PUBLIC Sum() = default;
  NTT_REGULAR(Sum);

  /// Adds a b.
  NTT_PUBLIC void add(const Spectrum<R>& a, const Right& b) {
    if constexpr (R::has_transform) {
      with_plain(a, [&](auto left) { add_plain(left, b); });
    } else {
      add_lifted(a, b);
    }
  }

  /// The same, where a is used this once. In a ring with no transform that saves keeping its spectrum.
  NTT_PUBLIC void add(const Poly<R>& a, const Right& b) {
    if constexpr (R::has_transform) {
      add(forward(a), b);
    } else {
      add_lifted(a, b);
    }
  }

  NTT_PUBLIC void subtract(const Spectrum<R>& a, const Right& b) { add(-a, b); }
  NTT_PUBLIC void subtract(const Poly<R>& a, const Right& b) { add(-a, b); }

  /// Adds a b, where a is a standard transform: exactly n integers, of any values.
  template <detail::IntegerRange Numbers>
    requires R::has_transform
  NTT_PUBLIC void add_values(Numbers&& a, const Right& b) {
    using Format = typename detail::SpectrumCalls<RingEngine>::Format;
    if constexpr (detail::is_reduced<Numbers> && detail::OfCoefficients<RingEngine, Numbers>) {
      detail::check_extent<Numbers, RingEngine::n>();
      detail::check_length(std::ranges::size(a), RingEngine::n);
      add_plain(Format::values(detail::buffer_of<RingEngine>(a).data()), b);
    } else {
      add(Spectrum<R>::from_values(a), b);
    }
  }

  NTT_REFUSE_POINTERS(static void add_values)

  NTT_PUBLIC [[nodiscard]] Spectrum<R> spectrum() const {
    auto result = detail::Access::blank<Spectrum<R>>();
    if constexpr (R::has_transform) {
      sum_.write(detail::Access::storage(result));
    } else {
      sum_.write(detail::polynomial_in(result));
    }
    return result;
  }

  NTT_PUBLIC [[nodiscard]] Poly<R> poly() const {
    auto result = detail::Access::blank<Poly<R>>();
    if constexpr (R::has_transform) {
      const Spectrum<R> total = spectrum();
      detail::Access::storage(total).invert(detail::Access::data(result));
    } else {
      sum_.write(result);
    }
    return result;
  }

 private:
  // An operand that is itself a product first gives up its factor. That stays out of the usual call's frame.
  template <class X, class F>
  NTT_PUBLIC static void with_plain(const X& b, const F& f) {
    if (detail::Access::storage(b).holds_factor()) return with_converted(b, f);
    f(detail::Access::storage(b).values());
  }

  template <class X, class F>
  NTT_NOINLINE NTT_PUBLIC static void with_converted(const X& b, const F& f) {
    detail::StandardSpectrum<RingEngine> plain{detail::Uninitialized{}};
    plain.settle(detail::Access::storage(b));
    f(plain.values());
  }

  NTT_PUBLIC void add_plain(auto left, const Right& b) {
    with_plain(b, [&](auto right) { sum_.add(left, right); });
  }

  template <class A>
  NTT_PUBLIC void add_lifted(const A& a, const Right& b) {
    const auto& right = detail::Access::storage(b);
    if constexpr (std::remove_cvref_t<decltype(right)>::kept) {
      if (right.ready()) return sum_.add(a, right);
    }
    add_coefficients(detail::polynomial_in(a), right.coefficients);
  }

  template <class B>
  NTT_NOINLINE NTT_PUBLIC void add_coefficients(const Poly<R>& a, const B& b) {
    sum_.settled() += a * b;
  }

  std::conditional_t<
      R::has_transform,
      detail::Accumulator<detail::PendingProducts<RingEngine>, detail::StandardSpectrum<RingEngine>>,
      detail::Accumulator<detail::PendingOnHelperPrimes<R, Bound>, Poly<R>>>
      sum_;
};

}  // namespace NTT_NAMESPACE
