// The one format of a ring's spectra, and the Basis of products that go through it.
#pragma once

#include "ntt/plan/plan.hpp"
#include "ntt/proof/bounded.hpp"
#include "ntt/ring/product.hpp"

NTT_DETAIL_BEGIN

/// A standard transform modulo Q, in the standard order and within `Lazy`. After a product it may hold its
/// values times `Factor`. The ring fixes both, and every back end keeps to them.
template <std::uint64_t Q, Range Lazy, std::uint64_t Factor>
struct StoredValues {
  using Coefficient = Unsigned<coefficient_bits(Q)>;
  using Element = std::conditional_t<(Lazy.lo < 0), std::make_signed_t<Coefficient>, Coefficient>;
  using Values = Buffer<Element, Lazy>;
  using Target = Sink<Element, Lazy>;
  using Residues = Sink<Coefficient, Range{0, Q - 1}>;
  static constexpr Range range = Lazy;
  static constexpr std::uint64_t factor = Factor;
  static_assert(Lazy.contains(Residues::range));

  /// This memory is zero, or was written as a Target or as Residues.
  static Values values(const Coefficient* memory) {
    return assume<Lazy>(reinterpret_cast<const Element*>(memory));
  }
  static Target target(Coefficient* memory) { return {reinterpret_cast<Element*>(memory)}; }
};

/// `Kernels` has forward, dot and inverse on that format. Each operand is N coefficients, or Values with no
/// factor.
template <class Kernels, class Format, std::size_t N, int Columns, bool OneRow, bool TransformsLeft = true,
          bool TransformsRight = true>
class SpectrumBasis {
  using Values = typename Format::Values;
  using Target = typename Format::Target;

 public:
  using Word = typename Format::Coefficient;

  static constexpr std::ptrdiff_t length() { return std::ptrdiff_t{N}; }
  static constexpr int primes() { return 1; }
  static void for_each_prime(const auto& f) { f(0); }

  template <Side Which, class Source>
  static Values forward(int /*prime*/, [[maybe_unused]] Word* array, Source source) {
    if constexpr (Which == Side::left ? TransformsLeft : TransformsRight) {
      Kernels::forward(Format::target(array), source);
      return Format::values(array);
    } else {
      return source;
    }
  }

  static Target sum_in(Word* array) { return Format::target(array); }
  static Word* array_of(typename Format::Residues target) { return target.data; }

  void dot(int /*prime*/, const Target* sums, const Values* left, const Values* right, int rows) {
    holds_factor_ = Kernels::template dot<Columns, OneRow>(sums, left, right, rows);
  }

  void inverse(int /*prime*/, Word* sum, typename Format::Residues target) const {
    Kernels::inverse(target, Format::values(sum), holds_factor_);
  }

  static void recombine(typename Format::Residues /*target*/, Word* /*arrays*/) {}

 private:
  bool holds_factor_ = false;
};

NTT_DETAIL_END
