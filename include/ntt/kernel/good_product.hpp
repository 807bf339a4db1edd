// Runs a product by Good's permutation: three transforms of a power of two, and products modulo w^3 - 1
// between them. It needs no cube root of unity.
#pragma once

#include "ntt/kernel/good_permutation.hpp"
#include "ntt/kernel/stages.hpp"

NTT_DETAIL_BEGIN

/// The job `Job` on coefficients, by the plan `Chosen` on the stages S. With one row, the target may be an
/// operand.
template <class S, const RingSpec& Asked, const Plan& Chosen, ProductSpec Job>
class GoodProduct {
  using M = typename S::Arithmetic;
  using Word = typename M::Word;
  static constexpr int count = Chosen.primes.count;
  static constexpr int stream = Chosen.factors.length();
  static constexpr std::ptrdiff_t length = S::length;
  static constexpr int columns = Job.columns;
  static constexpr int terms = 3 * columns;
  static_assert(length == 3 * stream && Chosen.basemul.columns == terms && !Job.uses_spectra());
  static_assert((2 * columns + count) * length <= Chosen.scratch_words);

 public:
  template <class Target, class Left, class Right>
  static void multiply(const Target* targets, const Left* left, const Right* right) {
    static_assert(Job.left.coefficients(Asked.q).contains(Left::range) &&
                  Job.right.coefficients(Asked.q).contains(Right::range));
    static_assert(Target::range.contains(S::coefficients) && Target::scale == 0,
                  "ntt: overflow: this value can leave its buffer's range.");
    Scratch<Word, static_cast<std::size_t>(Chosen.scratch_words), wipes<typename M::Vec>> scratch{
        Uninitialized{}};
    Word* const rights = scratch.data();
    Word* const lefts = rights + columns * length;
    Word* const sums = lefts + columns * length;
    for (int row = 0; row < Job.rows; ++row) {
      for_each_constant<count>([&]<int P>() {
        // With one prime, the first row leaves the right operands for the others.
        const auto b =
            forward<P, Job.right, Chosen.right>(right, count > 1 || row == 0 ? columns : 0, rights);
        const auto a = forward<P, Job.left, Chosen.left>(left + row * columns, columns, lefts);
        const auto streams = inverse<P>(convolve<P>(a, b, sums + P * length), sums + P * length);
        if constexpr (S::recombines) {
          permute<P, true>(into<M::residues>(sums + P * length), streams);
        } else {
          permute<P, true>(targets[row], streams);
        }
      });
      if constexpr (S::recombines) {
        S::template recombine<IntegerSum{Asked.n, columns, Left::range, Right::range}, false>(
            filled(into<M::residues>(sums)), targets[row].data);
      }
    }
  }

 private:
  template <int P>
  static constexpr std::uint64_t prime = Chosen.primes.prime[P];

  template <int P, bool Back, class Target, class Source>
  static auto permute(Target target, Source source) {
    M::Vec::run(GoodKernel<M, stream, !Chosen.factors.is_cyclic(), Back>{}, &constants_of<M, prime<P>>,
                target, source);
    return filled(target);
  }

  /// An operand as `length` numbers that the word holds: itself, or else a copy in `work`.
  template <int P, Operand Kind, class Source>
  static auto in_words(Source source, [[maybe_unused]] Word* work) {
    constexpr Range absolute = M::model.absolute(Source::range);
    if constexpr (length == Asked.n && M::model.holds(absolute)) {
      return widen<absolute>(source);
    } else {
      const auto padded = into<forward_input(Asked, M::model, Kind)>(work);
      M::Vec::run(PadKernel<M, Asked.n, S::length>{}, &constants_of<M, prime<P>>, padded, source);
      return filled(padded);
    }
  }

  /// Transforms the streams of the first `operands` sources, one after another in `work`.
  template <int P, Operand Kind, TransformSpec Spec, class Source>
  static auto forward(const Source* sources, int operands, Word* work) {
    static_assert(Spec.factors == Chosen.factors && !Spec.inverse && Spec.filled == stream,
                  "ntt: overflow: a transform drops part of its input.");
    const auto transformed = [](auto streams, Word* place, std::ptrdiff_t at) {
      return transform<M, Spec, prime<P>, S::root>(streams + at, place + at, place + at);
    };
    for (int c = 0; c < operands; ++c) {
      Word* const place = work + c * length;
      const auto streams = permute<P, false>(into<Spec.input>(place), in_words<P, Kind>(sources[c], place));
      for (std::ptrdiff_t at = 0; at < length; at += stream) transformed(streams, place, at);
    }
    using Values = decltype(transformed(filled(into<Spec.input>(work)), work, 0));
    return filled(into<Values::range, Values::scale>(work));
  }

  /// Stream r of a product is the sum over s of a's stream r - s times b's stream s.
  template <int P, class A, class B>
  static auto convolve(A a, B b, Word* sums) {
    using Products = Sink<Word, Chosen.inverse.input, M::model.wide_scale>;
    OperandTable<A, 3 * terms> circulant{Uninitialized{}};
    OperandTable<B, terms> vector{Uninitialized{}};
    for (std::ptrdiff_t term = 0; term < terms; ++term) {
      const std::ptrdiff_t s = term % 3;
      vector.data()[term] = b + term * stream;
      for (std::ptrdiff_t r = 0; r < 3; ++r)
        circulant.data()[r * terms + term] = a + (term - s + (r + 3 - s) % 3) * stream;
    }
    const Products outputs[] = {{sums}, {sums + stream}, {sums + (length - stream)}};
    S::template multiply<P, Chosen.basemul, 3>(circulant.data(), vector.data(), outputs);
    return filled(outputs[0]);
  }

  template <int P, class Products>
  static auto inverse(Products products, Word* sums) {
    for (std::ptrdiff_t at = stream; at < length; at += stream)
      S::template inverse<P, Chosen.inverse>(products + at, sums + at, sums + at);
    return S::template inverse<P, Chosen.inverse>(products, sums, sums);
  }
};

NTT_DETAIL_END
