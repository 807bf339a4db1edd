// Spectrum: a transformed polynomial, for using an operand more than once.
#pragma once

#include "ntt/engine/sums.hpp"
#include "ntt/poly.hpp"

namespace NTT_NAMESPACE {

/// With a Bound, the transform of a Small.
template <class R, std::uint64_t Bound = 0>
class Spectrum {
  using RingEngine = detail::EngineOf<R>;
  static constexpr std::size_t n = R::degree;

 public:
  /// Of zero.
  NTT_PUBLIC Spectrum() = default;
  NTT_REGULAR(Spectrum);

  /// Forgets a bound.
  template <std::uint64_t Other>
    requires(Bound == 0 && Other != 0)
  NTT_PUBLIC Spectrum(const Spectrum<R, Other>& other)
      : storage_(detail::Uninitialized{}) {  // NOLINT(*-explicit-*)
    if constexpr (R::has_transform) {
      storage_ = detail::Access::storage(other);
    } else {
      storage_.coefficients = detail::Access::storage(other).coefficients;
    }
  }

  /// The standard transform: n residues in [0, q), in a std::array or, above 16 KiB, a std::vector.
  NTT_PUBLIC [[nodiscard]] auto values() const
    requires R::has_transform
  {
    detail::Container<typename R::Coefficient, n> result;
    detail::make_room(result, n);
    storage_.write_standard(result.data());
    return result;
  }

  /// From a standard transform: exactly n integers, of any values.
  template <detail::IntegerRange Numbers = std::initializer_list<std::int64_t>>
    requires(R::has_transform && Bound == 0)
  NTT_PUBLIC static Spectrum from_values(Numbers&& numbers) {
    Spectrum result(detail::Uninitialized{});
    result.storage_.read_standard(numbers);
    return result;
  }

  NTT_REFUSE_POINTERS(static Spectrum from_values)

  NTT_PUBLIC Spectrum& operator+=(const Spectrum& other)
    requires(Bound == 0)
  {
    return combine(detail::eltwise::Add{}, *this, other);
  }

  NTT_PUBLIC Spectrum& operator-=(const Spectrum& other)
    requires(Bound == 0)
  {
    return combine(detail::eltwise::Subtract{}, *this, other);
  }

  template <class Other>
    requires(Bound == 0 && (detail::Integer<Other> || std::convertible_to<const Other&, Spectrum>))
  NTT_PUBLIC Spectrum& operator*=(const Other& other) {
    return *this = *this * other;
  }

 private:
  friend detail::Access;
  NTT_PUBLIC explicit Spectrum(detail::Uninitialized tag) : storage_(tag) {}

  template <class Step, class A, class B>
  NTT_PUBLIC Spectrum& combine(Step step, const A& a, const B& b) {
    if constexpr (R::has_transform) {
      storage_.combine(step, detail::Access::storage(a), detail::Access::storage(b));
    } else {
      const auto own = detail::into_coefficients(storage_.to_change());
      detail::ElementwiseCalls<RingEngine>::map(
          step, own, detail::coefficients_with_any_bound(detail::polynomial_in(a)),
          detail::coefficients_with_any_bound(detail::polynomial_in(b)));
    }
    return *this;
  }

  std::conditional_t<R::has_transform, detail::StandardSpectrum<RingEngine>,
                     detail::RnsSpectrum<std::conditional_t<Bound == 0, Poly<R>, Small<R, Bound>>>>
      storage_;
};

}  // namespace NTT_NAMESPACE

NTT_DETAIL_BEGIN

template <class Result, class A>
Result transformed(const A& a) {
  auto result = Access::blank<Result>();
  if constexpr (RingOf<A>::has_transform) {
    Access::storage(result).transform(coefficients_to_transform(a));
  } else {
    Access::storage(result).coefficients = a;
    Access::storage(result).transform();
  }
  return result;
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

template <class R>
NTT_PUBLIC Spectrum<R> forward(const Poly<R>& a) {
  return detail::transformed<Spectrum<R>>(a);
}

template <class R, std::uint64_t Bound>
NTT_PUBLIC Spectrum<R, Bound> forward(const Small<R, Bound>& a) {
  return detail::transformed<Spectrum<R, Bound>>(a);
}

template <class R, std::uint64_t Bound>
NTT_PUBLIC Poly<R> inverse(const Spectrum<R, Bound>& a) {
  auto result = detail::Access::blank<Poly<R>>();  // at this level, or g++ copies it on return
  if constexpr (R::has_transform) {
    detail::Access::storage(a).invert(detail::Access::data(result));
  } else {
    result = detail::polynomial_in(a);
  }
  return result;
}

template <class R, std::uint64_t A, std::uint64_t B>
NTT_PUBLIC Spectrum<R> operator*(const Spectrum<R, A>& a, const Spectrum<R, B>& b) {
  auto result = detail::Access::blank<Spectrum<R>>();
  detail::sum_products<1, 1>(&result, [&](int, int) -> const auto& { return a; }, &b);
  return result;
}

template <class R, std::uint64_t A, std::uint64_t B>
NTT_PUBLIC Spectrum<R> operator+(const Spectrum<R, A>& a, const Spectrum<R, B>& b) {
  auto result = detail::Access::blank<Spectrum<R>>();
  detail::Access::combine(result, detail::eltwise::Add{}, a, b);
  return result;
}

template <class R, std::uint64_t A, std::uint64_t B>
NTT_PUBLIC Spectrum<R> operator-(const Spectrum<R, A>& a, const Spectrum<R, B>& b) {
  auto result = detail::Access::blank<Spectrum<R>>();
  detail::Access::combine(result, detail::eltwise::Subtract{}, a, b);
  return result;
}

template <class R, std::uint64_t A>
NTT_PUBLIC Spectrum<R> operator-(const Spectrum<R, A>& a) {
  auto result = detail::Access::blank<Spectrum<R>>();
  if constexpr (R::has_transform) {
    detail::Access::storage(result).negate(detail::Access::storage(a));
  } else {
    detail::polynomial_in(result) = -detail::polynomial_in(a);
  }
  return result;
}

template <class R, std::uint64_t A, detail::Integer T>
NTT_PUBLIC Spectrum<R> operator*(const Spectrum<R, A>& a, T factor) {
  auto result = detail::Access::blank<Spectrum<R>>();
  if constexpr (R::has_transform) {
    detail::Access::storage(result).scale(detail::Access::storage(a),
                                          detail::Residues<R::modulus>::of(factor));
  } else {
    detail::polynomial_in(result) = detail::polynomial_in(a) * factor;
  }
  return result;
}

template <detail::Integer T, class R, std::uint64_t A>
NTT_PUBLIC Spectrum<R> operator*(T factor, const Spectrum<R, A>& a) {
  return a * factor;
}

/// In constant time.
template <class R, std::uint64_t A, std::uint64_t B>
NTT_PUBLIC bool operator==(const Spectrum<R, A>& a, const Spectrum<R, B>& b) {
  if constexpr (R::has_transform) {
    Spectrum<R> difference = a - b;
    return detail::Access::storage(difference).is_zero();
  } else {
    return detail::polynomial_in(a) == detail::polynomial_in(b);
  }
}

/// Sets it to zero, in a way that the compiler cannot leave out.
template <class R, std::uint64_t Bound>
NTT_PUBLIC void wipe(Spectrum<R, Bound>& a) {
  detail::Access::storage(a).wipe();
}

}  // namespace NTT_NAMESPACE
