// The Basis of a product by Good's permutation: three transforms of a power of two, and products modulo
// w^3 - 1 between them. It needs no cube root of unity.
#pragma once

#include "ntt/kernel/good_permutation.hpp"
#include "ntt/kernel/planned_basis.hpp"

NTT_DETAIL_BEGIN

/// An array holds the three streams in turn. Operands are coefficients.
template <class Stages, const RingSpec& Request, const Plan& ThePlan>
class GoodBasis : public PlannedBasis<Stages, Request, ThePlan> {
  using Planned = PlannedBasis<Stages, Request, ThePlan>;
  using Math = typename Stages::Arithmetic;
  static constexpr std::ptrdiff_t stream = ThePlan.factors.length();
  static constexpr int terms = 3 * ThePlan.product.columns;
  static_assert(Stages::length == 3 * stream && ThePlan.basemul.columns == terms);
  static_assert(!ThePlan.product.uses_spectra() && !ThePlan.shape.sums_replace_left &&
                ThePlan.shape.rows_at_once == 1);

 public:
  using typename Planned::Products;
  using typename Planned::Word;

  template <Side Which, int P, class Source>
  static auto forward(std::integral_constant<int, P> /*prime*/, Word* array, Source source) {
    constexpr TransformSpec spec = Which == Side::left ? ThePlan.left : ThePlan.right;
    static_assert(spec.factors == ThePlan.factors && !spec.inverse && spec.filled == stream,
                  "ntt: overflow: a transform drops part of its input.");
    const auto streams = permute<P, false>(
        into<spec.input>(array), in_words<P, Planned::template operand<Which, Source>()>(source, array));
    for (std::ptrdiff_t at = stream; at < 3 * stream; at += stream)
      transform<Math, spec, prime<P>, Stages::root>(streams + at, array + at, array + at);
    return transform<Math, spec, prime<P>, Stages::root>(streams, array, array);
  }

  /// Stream r of a product is the sum over s of a's stream r - s times b's stream s.
  template <int P, class Left, class Right>
  static void dot(std::integral_constant<int, P> /*prime*/, const Products* sum, const Left* left,
                  const Right* right, int /*rows*/) {
    OperandTable<Left, 3 * terms> circulant{Uninitialized{}};
    OperandTable<Right, terms> vector{Uninitialized{}};
    for (std::ptrdiff_t column = 0, term = 0; term < terms; ++column) {
      for (std::ptrdiff_t s = 0; s < 3; ++s, ++term) {
        vector.data()[term] = right[column] + s * stream;
        for (std::ptrdiff_t r = 0; r < 3; ++r)
          circulant.data()[r * terms + term] = left[column] + (r < s ? r + 3 - s : r - s) * stream;
      }
    }
    const Products outputs[] = {*sum, *sum + stream, *sum + 2 * stream};
    Stages::template multiply<P, ThePlan.basemul, false>(circulant.data(), vector.data(), outputs,
                                                         std::integral_constant<int, 3>{});
  }

  template <int P, class Target>
  static void inverse(std::integral_constant<int, P> /*prime*/, Word* sum, [[maybe_unused]] Target target) {
    const auto products = filled(Products{sum});
    for (std::ptrdiff_t at = stream; at < 3 * stream; at += stream)
      Stages::template inverse<P, ThePlan.inverse>(products + at, sum + at, sum + at);
    const auto streams = Stages::template inverse<P, ThePlan.inverse>(products, sum, sum);
    if constexpr (Stages::recombines) {
      permute<P, true>(into<Math::residues>(sum), streams);
    } else {
      permute<P, true>(target, streams);
    }
  }

  template <class Target>
  static void recombine([[maybe_unused]] Target target, [[maybe_unused]] Word* arrays) {
    if constexpr (Stages::recombines) {
      arrives(target, Stages::template recombine<Planned::total, false>(filled(into<Math::residues>(arrays)),
                                                                        target.data));
    }
  }

 private:
  template <int P>
  static constexpr std::uint64_t prime = ThePlan.primes.prime[P];

  template <int P, bool Back, class Target, class Source>
  static auto permute(Target target, Source source) {
    Math::Vec::template run<GoodKernel<Math, stream, !ThePlan.factors.is_cyclic(), Back>>(
        &constants_of<Math, prime<P>>, target, source);
    return filled(target);
  }

  /// An operand as numbers that the word holds, as many as the three streams have: itself, or else a copy.
  template <int P, Operand Kind, class Source>
  static auto in_words(Source source, [[maybe_unused]] Word* copy) {
    constexpr Range absolute = Math::model.absolute(Source::range);
    if constexpr (Stages::length == Request.n && Math::model.holds(absolute)) {
      return widen<absolute>(source);
    } else {
      const auto padded = into<forward_input(Request, Math::model, Kind)>(copy);
      Math::Vec::template run<PadKernel<Math, Request.n, Stages::length>>(&constants_of<Math, prime<P>>,
                                                                          padded, source);
      return filled(padded);
    }
  }
};

NTT_DETAIL_END
