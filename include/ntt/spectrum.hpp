// Spectrum: a transformed polynomial, for using an operand more than once.
#pragma once

#include <array>
#include <vector>

#include "ntt/engine/sums.hpp"
#include "ntt/poly.hpp"

namespace ntt {

/// With a Bound, the transform of a Small.
template <class R, std::uint64_t Bound = 0>
class Spectrum {
  using S = detail::EngineOf<R>;
  using Coefficient = typename R::Coefficient;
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
    constexpr bool in_place = n * sizeof(Coefficient) <= 16384;
    std::conditional_t<in_place, std::array<Coefficient, n>, std::vector<Coefficient>> result;
    if constexpr (!in_place) result.resize(n);
    __builtin_memcpy(result.data(), storage_.data(), n * sizeof(Coefficient));
    S::with_spectrum([&]<class Transforms>() { Transforms::template reorder<true>(result.data()); });
    return result;
  }

  /// From a standard transform: exactly n integers, of any values.
  template <detail::IntegerRange Numbers = std::initializer_list<std::int64_t>>
    requires(R::has_transform && Bound == 0)
  NTT_PUBLIC static Spectrum from_values(Numbers&& numbers) {
    Spectrum result(detail::Uninitialized{});
    Coefficient* values = result.storage_.data();
    detail::check_length(detail::read_numbers<S>(values, numbers), n);
    S::with_spectrum([&]<class Transforms>() { Transforms::template reorder<false>(values); });
    return result;
  }

  NTT_PUBLIC Spectrum& operator+=(const Spectrum& other)
    requires(Bound == 0)
  {
    return update(detail::eltwise::Add{}, other);
  }
  NTT_PUBLIC Spectrum& operator-=(const Spectrum& other)
    requires(Bound == 0)
  {
    return update(detail::eltwise::Subtract{}, other);
  }
  template <class Other>
    requires(Bound == 0 && (detail::Integer<Other> || std::convertible_to<const Other&, Spectrum>))
  NTT_PUBLIC Spectrum& operator*=(const Other& other) {
    return *this = *this * other;
  }

 private:
  friend detail::Access;
  NTT_PUBLIC explicit Spectrum(detail::Uninitialized tag) : storage_(tag) {}

  template <class Step>
  NTT_PUBLIC Spectrum& update(Step step, const Spectrum& other) {
    Coefficient* own = storage_.data();
    S::map(step, own, own, other.storage_.data());
    return *this;
  }

  /// With a transform, its canonical residues in the order that the vector leaves them.
  std::conditional_t<R::has_transform, detail::Storage<Coefficient, n>,
                     detail::RnsSpectrum<std::conditional_t<Bound == 0, Poly<R>, Small<R, Bound>>>>
      storage_;
};

}  // namespace ntt

NTT_DETAIL_BEGIN

template <class Result, class A>
Result transformed(const A& a) {
  using S = EngineOf<RingOf<A>>;
  auto result = Access::blank<Result>();
  if constexpr (RingOf<A>::has_transform) {
    S::with_spectrum([&]<class Transforms>() {
      Transforms::template forward<Traits<A>::operand, 1>(Access::data(result), Access::data(a));
    });
  } else {
    Access::storage(result).coefficients = a;
    Access::storage(result).transform();
  }
  return result;
}

NTT_DETAIL_END

namespace ntt {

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
    detail::EngineOf<R>::with_spectrum([&]<class Transforms>() {
      Transforms::inverse(detail::Access::data(result), detail::Access::data(a));
    });
  } else {
    result = detail::Access::storage(a).coefficients;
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
  return detail::mapped<Spectrum<R>>(detail::eltwise::Add{}, a, b);
}

template <class R, std::uint64_t A, std::uint64_t B>
NTT_PUBLIC Spectrum<R> operator-(const Spectrum<R, A>& a, const Spectrum<R, B>& b) {
  return detail::mapped<Spectrum<R>>(detail::eltwise::Subtract{}, a, b);
}

template <class R, std::uint64_t A>
NTT_PUBLIC Spectrum<R> operator-(const Spectrum<R, A>& a) {
  return detail::mapped<Spectrum<R>>(detail::eltwise::Negate{}, a);
}

template <class R, std::uint64_t A, detail::Integer T>
NTT_PUBLIC Spectrum<R> operator*(const Spectrum<R, A>& a, T factor) {
  return detail::mapped<Spectrum<R>>(detail::eltwise::Scale{detail::Residues<R::modulus>::of(factor)}, a);
}

template <detail::Integer T, class R, std::uint64_t A>
NTT_PUBLIC Spectrum<R> operator*(T factor, const Spectrum<R, A>& a) {
  return a * factor;
}

/// In constant time.
template <class R, std::uint64_t A, std::uint64_t B>
NTT_PUBLIC bool operator==(const Spectrum<R, A>& a, const Spectrum<R, B>& b) {
  return detail::all_equal(detail::Access::data(static_cast<const Spectrum<R>&>(a)),
                           detail::Access::data(static_cast<const Spectrum<R>&>(b)), R::degree);
}

/// Sets it to zero, in a way that the compiler cannot leave out.
template <class R, std::uint64_t Bound>
NTT_PUBLIC void wipe(Spectrum<R, Bound>& a) {
  if constexpr (R::has_transform) {
    detail::wipe_memory(detail::Access::data(a), R::degree * sizeof(typename R::Coefficient));
  } else {
    detail::Access::storage(a).wipe();
  }
}

}  // namespace ntt
