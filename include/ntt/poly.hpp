// Poly: an element of a ring, by its coefficients. Small: one whose coefficients are known to be small.
#pragma once

#include <initializer_list>
#include <span>

#include "ntt/engine/operands.hpp"
#include "ntt/ring.hpp"

namespace NTT_NAMESPACE {

template <class R>
class Poly {
  using RingEngine = detail::EngineOf<R>;
  using Coefficient = typename R::Coefficient;
  using Residues = detail::Residues<R::modulus>;
  static constexpr std::size_t n = R::degree;

 public:
  /// Zero.
  NTT_PUBLIC Poly() = default;
  NTT_REGULAR(Poly);

  /// Low coefficients first, of any integer types and values. Fewer than n are padded with zeros.
  NTT_PUBLIC Poly(std::initializer_list<detail::Literal<R::modulus>> numbers) {
    if (numbers.size() > n) detail::fail_too_many(numbers.size(), n);
    Coefficient* next = storage_.data();
    for (const auto& number : numbers) *next++ = static_cast<Coefficient>(number.residue);
  }

  /// The same, from any range of built-in integers.
  template <detail::IntegerRange Numbers = std::initializer_list<std::int64_t>>
  NTT_PUBLIC static Poly from(Numbers&& numbers) {
    Poly result(detail::Uninitialized{});
    detail::read_numbers<RingEngine>(result.storage_.data(), numbers);
    return result;
  }

  NTT_REFUSE_POINTERS(static Poly from)

  /// Coefficient i is f(i), for i from 0 up.
  template <class F>
    requires detail::Integer<std::remove_cvref_t<std::invoke_result_t<F&, std::size_t>>>
  NTT_PUBLIC static Poly generate(F&& f) {
    Poly result(detail::Uninitialized{});
    detail::generate_numbers<RingEngine>(result.storage_.data(), f);
    return result;
  }

  /// In [0, q).
  NTT_PUBLIC Coefficient operator[](std::size_t i) const {
    detail::check_index(i, n);
    return storage_.data()[i];
  }
  /// In (-q/2, q/2].
  NTT_PUBLIC [[nodiscard]] std::int64_t centered(std::size_t i) const {
    return Residues::centered((*this)[i]);
  }

  /// All n of those, in the narrowest signed type of 16 bits or more that holds them. They come in a
  /// std::array or, above 16 KiB, a std::vector.
  NTT_PUBLIC [[nodiscard]] auto centered() const {
    constexpr detail::Range range = detail::centered_range(R::modulus);
    detail::Container<detail::CenteredCoefficient<R::modulus>, n> result;
    detail::make_room(result, n);
    detail::ElementwiseCalls<RingEngine>::map(detail::eltwise::Center{}, detail::into<range>(result.data()),
                                              detail::coefficients_with_any_bound(*this));
    return result;
  }
  NTT_PUBLIC [[nodiscard]] std::span<const Coefficient, n> coefficients() const {
    return std::span<const Coefficient, n>(storage_.lend(), n);
  }

  template <detail::Integer T>
  NTT_PUBLIC void set(std::size_t i, T number) {
    detail::check_index(i, n);
    storage_.data()[i] = static_cast<Coefficient>(Residues::of(number));
  }

  NTT_PUBLIC Poly& operator+=(const Poly& other) { return update(detail::eltwise::Add{}, other); }
  NTT_PUBLIC Poly& operator-=(const Poly& other) { return update(detail::eltwise::Subtract{}, other); }
  template <std::uint64_t Bound>
  NTT_PUBLIC Poly& operator+=(const Small<R, Bound>& other) {
    return update(detail::eltwise::Add{}, other);
  }
  template <std::uint64_t Bound>
  NTT_PUBLIC Poly& operator-=(const Small<R, Bound>& other) {
    return update(detail::eltwise::Subtract{}, other);
  }

  template <detail::Integer T>
  NTT_PUBLIC Poly& operator*=(T factor) {
    Coefficient* const own = storage_.data();
    detail::ElementwiseCalls<RingEngine>::scale(own, detail::coefficients_with_any_bound(*this),
                                                Residues::of(factor));
    return *this;
  }
  template <class Other>
    requires std::convertible_to<const Other&, Poly>
  NTT_PUBLIC Poly& operator*=(const Other& other) {
    return *this = *this * other;
  }

 private:
  friend detail::Access;
  NTT_PUBLIC explicit Poly(detail::Uninitialized tag) : storage_(tag) {}

  template <class Step, class Other>
  NTT_PUBLIC Poly& update(Step step, const Other& other) {
    const auto own = detail::into_coefficients(*this);
    detail::ElementwiseCalls<RingEngine>::map(step, own, detail::filled(own),
                                              detail::coefficients_with_any_bound(other));
    return *this;
  }

  detail::Storage<Coefficient, n, RingEngine::wiped> storage_;
};

/// A polynomial with centred coefficients in [-Bound, Bound]. A product with it needs fewer primes.
template <class R, std::uint64_t Bound>
class Small {
  using RingEngine = detail::EngineOf<R>;
  using Coefficient = typename R::Coefficient;
  using Signed = std::make_signed_t<Coefficient>;
  /// Signed numbers, unless the bound is too large to be of use.
  using Stored = std::conditional_t<detail::Traits<Small>::operand.bound != 0, Signed, Coefficient>;
  static constexpr std::size_t n = R::degree;
  static constexpr auto limit =
      static_cast<std::uint64_t>(detail::smaller<detail::Int>(Bound, detail::modulus_value(R::modulus) / 2));

 public:
  /// Zero.
  NTT_PUBLIC Small() = default;
  NTT_REGULAR(Small);

  /// Centres the numbers modulo q. It is an error unless all are then within the bound, and whether they are
  /// is all that this reveals.
  template <detail::IntegerRange Numbers>
  NTT_PUBLIC static Small from(Numbers&& numbers) {
    Small result(detail::Uninitialized{});
    if (!detail::declassify(result.template read<true>(numbers))) {
      detail::wipe_memory(result.storage_.data(), n * sizeof(Stored));
      detail::fail("a coefficient is outside [-", Bound, ", ", Bound, "] when centred modulo ", R::modulus);
    }
    return result;
  }
  NTT_PUBLIC static Small from(const Poly<R>& poly) { return from(view(poly)); }

  /// Centres the numbers modulo q, and moves any outside the bound to its nearer end.
  template <detail::IntegerRange Numbers>
  NTT_PUBLIC static Small clamp(Numbers&& numbers) {
    Small result(detail::Uninitialized{});
    result.template read<false>(numbers);
    return result;
  }
  NTT_PUBLIC static Small clamp(const Poly<R>& poly) { return clamp(view(poly)); }

  NTT_REFUSE_POINTERS(static Small from)
  NTT_REFUSE_POINTERS(static Small clamp)

  NTT_PUBLIC operator Poly<R>() const {  // NOLINT(google-explicit-constructor)
    auto result = detail::Access::blank<Poly<R>>();
    detail::ElementwiseCalls<RingEngine>::map(detail::eltwise::Copy{}, detail::into_coefficients(result),
                                              detail::coefficients_with_any_bound(*this));
    return result;
  }

  /// In [0, q), as in a Poly.
  NTT_PUBLIC typename R::Coefficient operator[](std::size_t i) const {
    detail::check_index(i, n);
    return static_cast<typename R::Coefficient>(detail::Residues<R::modulus>::of(storage_.data()[i]));
  }
  NTT_PUBLIC [[nodiscard]] std::int64_t centered(std::size_t i) const {
    return detail::Residues<R::modulus>::centered((*this)[i]);
  }

  NTT_PUBLIC [[nodiscard]] auto centered() const { return Poly<R>(*this).centered(); }

 private:
  friend detail::Access;
  NTT_PUBLIC explicit Small(detail::Uninitialized tag) : storage_(tag) {}

  NTT_PUBLIC static auto view(const Poly<R>& poly) {
    return reduced(std::span(detail::Access::data(poly), n));
  }

  /// With `Tell`, it returns whether nothing had to be clamped.
  template <bool Tell, class Numbers>
  NTT_PUBLIC bool read(Numbers& numbers) {
    if constexpr (detail::Loadable<Numbers> && sizeof(detail::ElementOf<Numbers>) <= sizeof(Coefficient)) {
      if (std::ranges::size(numbers) == n) return read_buffer<Tell>(detail::buffer_of<RingEngine>(numbers));
    }
    auto* const residues = reinterpret_cast<Coefficient*>(storage_.data());
    detail::read_numbers<RingEngine>(residues, numbers);
    return read_buffer<Tell>(detail::assume<RingEngine::residues>(residues));
  }

  template <bool Tell, class Source>
  NTT_PUBLIC bool read_buffer(Source source) {
    constexpr detail::Range clamped{-detail::Int{limit},
                                    detail::smaller<detail::Int>(limit, RingEngine::residues.hi - limit)};
    const auto target = detail::into<clamped>(reinterpret_cast<Signed*>(storage_.data()));
    const bool within = RingEngine::on_baseline([=]<class Arch>() {
      using On = typename RingEngine::template Elementwise<Arch>;
      if constexpr (Tell) {
        return RingEngine::ModuloQ::template clamp_and_tell<On, n, limit>(target, source);
      } else {
        RingEngine::ModuloQ::template clamp<On, n, limit>(target, source);
        return true;
      }
    });
    if constexpr (std::is_unsigned_v<Stored>)
      detail::ElementwiseCalls<RingEngine>::reduce(storage_.data(), detail::filled(target));
    return within;
  }

  detail::Storage<Stored, n, RingEngine::wiped> storage_;
};

template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC Poly<detail::RingOf<A>> operator*(const A& a, const B& b) {
  using R = detail::RingOf<A>;
  auto result = detail::Access::blank<Poly<R>>();
  using Products = detail::ProductCalls<detail::EngineOf<R>>;
  constexpr detail::ProductSpec product{.left = detail::Traits<A>::operand,
                                        .right = detail::Traits<B>::operand};
  // Two Smalls may fit a narrower word.
  constexpr bool are_small = product.left.bound != 0 && product.right.bound != 0;
  if constexpr (Products::shares && (!are_small || detail::is_elsewhere<detail::EngineOf<R>>)) {
    Products::multiply_one(detail::Access::data(result), detail::coefficients_with_any_bound(a),
                           detail::coefficients_with_any_bound(b));
  } else {
    Products::template multiply_one<product>(detail::Access::data(result), detail::coefficients_of(a),
                                             detail::coefficients_of(b));
  }
  return result;
}

template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC Poly<detail::RingOf<A>> operator+(const A& a, const B& b) {
  return detail::mapped<detail::RingOf<A>>(detail::eltwise::Add{}, a, b);
}

template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC Poly<detail::RingOf<A>> operator-(const A& a, const B& b) {
  return detail::mapped<detail::RingOf<A>>(detail::eltwise::Subtract{}, a, b);
}

template <detail::Polynomial A>
NTT_PUBLIC Poly<detail::RingOf<A>> operator-(const A& a) {
  return detail::mapped<detail::RingOf<A>>(detail::eltwise::Negate{}, a);
}

template <detail::Polynomial A, detail::Integer T>
NTT_PUBLIC Poly<detail::RingOf<A>> operator*(const A& a, T factor) {
  using R = detail::RingOf<A>;
  auto result = detail::Access::blank<Poly<R>>();
  detail::ElementwiseCalls<detail::EngineOf<R>>::scale(detail::Access::data(result),
                                                       detail::coefficients_with_any_bound(a),
                                                       detail::Residues<R::modulus>::of(factor));
  return result;
}

template <detail::Integer T, detail::Polynomial A>
NTT_PUBLIC Poly<detail::RingOf<A>> operator*(T factor, const A& a) {
  return a * factor;
}

/// In constant time.
template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC bool operator==(const A& a, const B& b) {
  return detail::ElementwiseCalls<detail::EngineOf<detail::RingOf<A>>>::largest(
             detail::eltwise::Distance{}, detail::coefficients_with_any_bound(a),
             detail::coefficients_with_any_bound(b)) == 0;
}

/// Sets it to zero, in a way that the compiler cannot leave out.
template <detail::Polynomial A>
NTT_PUBLIC void wipe(A& a) {
  auto* data = detail::Access::data(a);
  detail::wipe_memory(data, detail::RingOf<A>::degree * sizeof *data);
}

}  // namespace NTT_NAMESPACE
