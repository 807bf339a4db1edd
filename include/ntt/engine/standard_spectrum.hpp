// What a Spectrum holds in a ring with the standard transform.
#pragma once

#include "ntt/engine/operands.hpp"

NTT_DETAIL_BEGIN

/// Whether the StandardTransform T can read these numbers where they lie.
template <class S, class T, class Numbers>
constexpr bool reads_in_place() {
  if constexpr (Loadable<Numbers>) return T::template loads<decltype(buffer_of<S>(std::declval<Numbers&>()))>;
  return false;
}

/// Its values, in the layout and the lazy range of the back end at hand. A product leaves the reducer's
/// factor in them, for the inverse to take out at no cost. Whether they hold it depends on the calls made,
/// never on a value.
template <class S>
class StandardSpectrum {
  using Coefficient = typename S::Coefficient;

 public:
  StandardSpectrum() = default;
  explicit StandardSpectrum(Uninitialized tag) : values_(tag) {}

  [[nodiscard]] bool holds_factor() const { return holds_factor_; }

  /// T is the ring's StandardTransform. The caller has seen that the values hold no factor, or treats them
  /// alike whether they do or not.
  template <class T>
  [[nodiscard]] auto plain() const {
    return T::spectrum(values_.data());
  }

  template <class T, int Scale>
  auto sink() {
    holds_factor_ = Scale != 0;
    return T::template into_spectrum<Scale>(values_.data());
  }

  template <class Source>
  void transform(Source coefficients) {
    S::with_standard([this, coefficients]<class T>() {
      T::template forward<false>(this->template sink<T, 0>(), coefficients);
    });
  }

  void invert(Coefficient* target) const {
    visit([=]<class T>(auto values) { T::template inverse<false>(into<S::residues>(target), values); });
  }

  void write_standard(Coefficient* target) const {
    visit([=]<class T>(auto values) { T::template reorder<true>(into<S::residues>(target), values); });
  }

  template <class Numbers>
  void read_standard(Numbers& numbers) {
    S::with_standard([&]<class T>() {
      if constexpr (reads_in_place<S, T, Numbers>()) {
        check_length(std::ranges::size(numbers), S::n);
        T::template reorder<false>(sink<T, 0>(), buffer_of<S>(numbers));
      } else {
        check_length(read_numbers<S>(values_.data(), numbers), S::n);
        T::template reorder<false>(sink<T, 0>(), assume<S::residues>(values_.data()));
      }
    });
  }

  /// Becomes `other`, with the factor or without it. `other` may be this.
  void convert(const StandardSpectrum& other, bool with_factor) {
    if (other.holds_factor_ == with_factor) {
      if (this != &other) *this = other;
      return;
    }
    S::with_standard([this, &other, with_factor]<class T>() {
      if constexpr (T::deferred != 0) {
        const Coefficient* const source = this == &other ? values_.data() : other.values_.data();
        if (with_factor) return T::map(eltwise::Copy{}, sink<T, T::deferred>(), T::spectrum(source));
        T::map(eltwise::Copy{}, sink<T, 0>(), T::template spectrum<T::deferred>(source));
      }
    });
  }

  /// Becomes step(a, b), which is linear. `a` may be this, and then takes on b's factor, as a running sum
  /// should.
  template <class Step>
  void combine(Step step, const StandardSpectrum& a, const StandardSpectrum& b) {
    if (a.holds_factor_ == b.holds_factor_) return map(step, a, b);
    if (this == &a || a.holds_factor_) {
      convert(a, b.holds_factor_);
      return map(step, *this, b);
    }
    convert(b, false);
    map(step, a, *this);
  }

  /// A linear step on operands that all hold the factor, or none.
  template <class Step, class... Others>
  void map(Step step, const StandardSpectrum& first, const Others&... others) {
    const bool with_factor = first.holds_factor_;
    S::with_standard([&, step]<class T>() {
      const auto target = sink<T, 0>();
      T::map(step, target, first.template plain<T>(), others.template plain<T>()...);
    });
    holds_factor_ = with_factor;
  }

  void scale(const StandardSpectrum& a, std::uint64_t factor) {
    S::scale(values_.data(), canonicalize(a), factor);
  }

  /// It spoils nothing: the residues stay the same.
  [[nodiscard]] bool is_zero() { return S::largest(eltwise::Magnitude{}, canonicalize(*this)) == 0; }

  void wipe() { wipe_memory(values_.data(), S::n * sizeof(Coefficient)); }

 private:
  /// Becomes `other`, with its values in [0, q), which every stored range holds.
  auto canonicalize(const StandardSpectrum& other) {
    const auto target = into<S::residues>(values_.data());
    S::with_standard([&]<class T>() {
      static_assert(decltype(plain<T>())::range.contains(S::residues));
      T::map(eltwise::Copy{}, target, other.template plain<T>());
    });
    holds_factor_ = other.holds_factor_;
    return filled(target);
  }

  /// Calls f<T>(values), with their scale in their type.
  template <class F>
  void visit(const F& f) const {
    S::with_standard([this, f]<class T>() {
      if constexpr (T::deferred != 0) {
        if (holds_factor_) return f.template operator()<T>(T::template spectrum<T::deferred>(values_.data()));
      }
      f.template operator()<T>(plain<T>());
    });
  }

  Storage<Coefficient, S::n, S::wiped> values_;
  bool holds_factor_ = false;
};

NTT_DETAIL_END
