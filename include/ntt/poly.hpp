// Poly: an element of a ring, by its coefficients. Small: one whose coefficients are known to be small.
#pragma once

#include <initializer_list>
#include <span>

#include "ntt/engine/operands.hpp"
#include "ntt/ring.hpp"

namespace ntt {

template <class R>
class Poly {
  using S = detail::EngineOf<R>;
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
    detail::read_numbers<S>(result.storage_.data(), numbers);
    return result;
  }

  /// Coefficient i is f(i), for i from 0 up.
  template <class F>
    requires detail::Integer<std::remove_cvref_t<std::invoke_result_t<F&, std::size_t>>>
  NTT_PUBLIC static Poly generate(F&& f) {
    Poly result(detail::Uninitialized{});
    Coefficient* coefficients = result.storage_.data();
    for (std::size_t i = 0; i < n; ++i)
      coefficients[i] = static_cast<Coefficient>(Residues::of(detail::call_with_index(f, i)));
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
  NTT_PUBLIC [[nodiscard]] std::span<const Coefficient, n> coefficients() const {
    return std::span<const Coefficient, n>(storage_.lend(), n);
  }

  template <detail::Integer T>
  NTT_PUBLIC void set(std::size_t i, T number) {
    detail::check_index(i, n);
    storage_.data()[i] = static_cast<Coefficient>(Residues::of(number));
  }

  NTT_PUBLIC Poly& operator+=(const Poly& other) {
    return update(detail::eltwise::Add{}, other.storage_.data());
  }
  NTT_PUBLIC Poly& operator-=(const Poly& other) {
    return update(detail::eltwise::Subtract{}, other.storage_.data());
  }
  template <detail::Integer T>
  NTT_PUBLIC Poly& operator*=(T factor) {
    return update(detail::eltwise::Scale{Residues::of(factor)});
  }
  template <class Other>
    requires std::convertible_to<const Other&, Poly>
  NTT_PUBLIC Poly& operator*=(const Other& other) {
    return *this = *this * other;
  }

 private:
  friend detail::Access;
  NTT_PUBLIC explicit Poly(detail::Uninitialized tag) : storage_(tag) {}

  template <class Step, class... Other>
  NTT_PUBLIC Poly& update(Step step, const Other*... other) {
    Coefficient* own = storage_.data();
    S::map(step, own, own, other...);
    return *this;
  }

  detail::Storage<Coefficient, n> storage_;
};

/// A polynomial with centred coefficients in [-Bound, Bound]. A product with it needs fewer primes.
template <class R, std::uint64_t Bound>
class Small {
  using S = detail::EngineOf<R>;
  using Stored = std::make_signed_t<typename R::Coefficient>;
  static constexpr std::size_t n = R::degree;
  static constexpr auto limit = static_cast<std::int64_t>(detail::smaller(Bound, R::modulus / 2));

 public:
  /// Zero.
  NTT_PUBLIC Small() = default;
  NTT_REGULAR(Small);

  /// Centres the numbers modulo q. It is an error unless all are then within the bound, and whether they are
  /// is all that this reveals.
  template <detail::IntegerRange Numbers>
  NTT_PUBLIC static Small from(Numbers&& numbers) {
    Small result(detail::Uninitialized{});
    if (!detail::declassify(result.read(numbers) == 0)) {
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
    result.read(numbers);
    return result;
  }
  NTT_PUBLIC static Small clamp(const Poly<R>& poly) { return clamp(view(poly)); }

  NTT_PUBLIC operator Poly<R>() const {  // NOLINT(google-explicit-constructor)
    auto result = detail::Access::blank<Poly<R>>();
    S::template reduce<Stored, detail::Range{-limit, detail::smaller<detail::Int>(
                                                         limit, detail::range_of_type<Stored>.hi)}>(
        n, detail::Access::data(result), storage_.data());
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

 private:
  friend detail::Access;
  NTT_PUBLIC explicit Small(detail::Uninitialized tag) : storage_(tag) {}

  NTT_PUBLIC static auto view(const Poly<R>& poly) { return std::span(detail::Access::data(poly), n); }

/// Returns zero if nothing had to be clamped.
  template <class Numbers>
  NTT_PUBLIC std::uint64_t read(Numbers& numbers) {
    auto* residues = reinterpret_cast<typename R::Coefficient*>(storage_.data());
    detail::read_numbers<S>(residues, numbers);
    return S::dispatch([&]<class Arch>() {
      return detail::Residues<R::modulus>::template clamp<Arch, limit>(n, storage_.data(), residues);
    });
  }

  detail::Storage<Stored, n> storage_;
};

template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC Poly<detail::RingOf<A>> operator*(const A& a, const B& b) {
  using R = detail::RingOf<A>;
  auto result = detail::Access::blank<Poly<R>>();
  constexpr detail::ProductSpec product{.left = detail::Traits<A>::operand,
                                        .right = detail::Traits<B>::operand};
  detail::EngineOf<R>::template multiply_one<product>(detail::Access::data(result), detail::Access::data(a),
                                                      detail::Access::data(b));
  return result;
}

template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC Poly<detail::RingOf<A>> operator+(const A& a, const B& b) {
  return detail::mapped<Poly<detail::RingOf<A>>>(detail::eltwise::Add{}, a, b);
}

template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC Poly<detail::RingOf<A>> operator-(const A& a, const B& b) {
  return detail::mapped<Poly<detail::RingOf<A>>>(detail::eltwise::Subtract{}, a, b);
}

template <detail::Polynomial A>
NTT_PUBLIC Poly<detail::RingOf<A>> operator-(const A& a) {
  return detail::mapped<Poly<detail::RingOf<A>>>(detail::eltwise::Negate{}, a);
}

template <detail::Polynomial A, detail::Integer T>
NTT_PUBLIC Poly<detail::RingOf<A>> operator*(const A& a, T factor) {
  using R = detail::RingOf<A>;
  return detail::mapped<Poly<R>>(detail::eltwise::Scale{detail::Residues<R::modulus>::of(factor)}, a);
}

template <detail::Integer T, detail::Polynomial A>
NTT_PUBLIC Poly<detail::RingOf<A>> operator*(T factor, const A& a) {
  return a * factor;
}

/// In constant time.
template <detail::Polynomial A, detail::PolynomialLike<A> B>
NTT_PUBLIC bool operator==(const A& a, const B& b) {
  using P = Poly<detail::RingOf<A>>;
  return detail::all_equal(detail::Access::data(static_cast<const P&>(a)),
                           detail::Access::data(static_cast<const P&>(b)), detail::RingOf<A>::degree);
}

/// Sets it to zero, in a way that the compiler cannot leave out.
template <detail::Polynomial A>
NTT_PUBLIC void wipe(A& a) {
  auto* data = detail::Access::data(a);
  detail::wipe_memory(data, detail::RingOf<A>::degree * sizeof *data);
}

}  // namespace ntt
