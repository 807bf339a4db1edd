// Sum: a sum of products, taken one at a time, so that a matrix never has to exist as a whole.
#pragma once

#include "ntt/engine/running_sum.hpp"
#include "ntt/spectrum.hpp"

namespace NTT_NAMESPACE {

/// It starts at zero, and takes any number of terms. Its right operands are of Spectrum<R, Bound>.
template <class R, std::uint64_t Bound = 0>
class Sum {
  using Right = Spectrum<R, Bound>;

 public:
  NTT_PUBLIC Sum() = default;
  NTT_REGULAR(Sum);

  /// Adds a b.
  NTT_PUBLIC void add(const Spectrum<R>& a, const Right& b) {
    if constexpr (R::has_transform) {
      with_plain(a,
                 [&](const auto& left) { with_plain(b, [&](const auto& right) { sum_.add(left, right); }); });
    } else {
      sum_.add(a, b);
    }
  }

  /// The same, where a is used this once. In a ring with no transform that saves keeping its spectrum.
  NTT_PUBLIC void add(const Poly<R>& a, const Right& b) {
    if constexpr (R::has_transform) {
      add(forward(a), b);
    } else {
      sum_.add(a, b);
    }
  }

  NTT_PUBLIC void subtract(const Spectrum<R>& a, const Right& b) { add(-a, b); }
  NTT_PUBLIC void subtract(const Poly<R>& a, const Right& b) { add(-a, b); }

  /// Adds a b, where a is a standard transform: exactly n integers, of any values.
  template <detail::IntegerRange Numbers>
    requires R::has_transform
  NTT_PUBLIC void add_values(Numbers&& a, const Right& b) {
    with_plain(b, [&](const auto& right) { sum_.add_values(a, right); });
  }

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
    f(detail::Access::storage(b));
  }

  template <class X, class F>
  NTT_NOINLINE NTT_PUBLIC static void with_converted(const X& b, const F& f) {
    detail::StandardSpectrum<detail::EngineOf<R>> plain{detail::Uninitialized{}};
    plain.convert(detail::Access::storage(b), false);
    f(plain);
  }

  std::conditional_t<R::has_transform, detail::StandardSum<R>, detail::RnsSum<R, Bound>> sum_;
};

}  // namespace NTT_NAMESPACE
