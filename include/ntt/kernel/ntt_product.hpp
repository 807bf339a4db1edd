// Runs a planned product by transform: forward, base product, inverse, and back to coefficients.
#pragma once

#include "ntt/kernel/stages.hpp"

NTT_DETAIL_BEGIN

/// The job `Job` by the plan `Chosen`, on the stages S. Outputs must not overlap inputs, but a product of two
/// spectra that stays transformed may overwrite either.
template <class S, const RingSpec& Asked, const Plan& Chosen, ProductSpec Job>
class NttProduct {
  using M = typename S::Arithmetic;
  using Word = typename M::Word;
  static constexpr int count = Chosen.primes.count;
  static constexpr std::ptrdiff_t length = S::length;
  static constexpr int rows = Chosen.rows_at_once;
  static constexpr int columns = Job.columns;
  static_assert(Chosen.basemul.columns == columns && Job.rows % rows == 0);
  static constexpr IntegerSum total{Asked.n, columns, Job.left.coefficients(Asked.q),
                                    Job.right.coefficients(Asked.q)};

 public:
  /// Each operand is n coefficients, or else `length` transformed values for each prime in turn.
  template <class Target, class Left, class Right>
  static void multiply(const Target* targets, const Left* left, const Right* right) {
    static_assert(covers(Job.left, Left::range) && covers(Job.right, Right::range));
    if constexpr (Job.to_spectrum) {
      S::template multiply<0, Chosen.basemul, Job.rows>(left, right, targets);
    } else {
      Scratch<Word, static_cast<std::size_t>(Chosen.scratch_words), wipes<typename M::Vec>> scratch{
          Uninitialized{}};
      const Memory<Target> memory(scratch.data(), targets);
      for_each_constant<count>([&]<int P>() { multiply_modulo<P>(memory, left, right); });
      if constexpr (S::recombines) {
        using Inverse = decltype(back<0>(memory, 0));
        for (int row = 0; row < Job.rows; ++row) {
          const auto inverses = filled(into<Inverse::range, Inverse::scale>(memory.sum(row, 0)));
          arrives(targets[row],
                  S::template recombine<total, Chosen.inverse.unscaled>(inverses, targets[row].data));
        }
      }
    }
  }

 private:
  /// As plan_scratch lays it out.
  template <class Target>
  struct Memory {
    static constexpr std::ptrdiff_t rights_words = Job.right.transformed ? 0 : columns * length;
    static constexpr std::ptrdiff_t sums_words = Chosen.in_place ? 0 : Job.rows * length * count;
    static constexpr std::ptrdiff_t lefts_words = Job.left.transformed ? 0 : rows * length * (columns - 1);
    static_assert(rights_words + sums_words + lefts_words <= Chosen.scratch_words);
    static_assert(!Chosen.in_place || (!S::recombines && sizeof(typename Target::Element) == sizeof(Word)));

    Memory(Word* scratch, const Target* results) : rights(scratch), targets(results) {}
    [[nodiscard]] Word* sum(int row, int prime) const {
      return Chosen.in_place ? reinterpret_cast<Word*>(targets[row].data)
                             : rights + rights_words + (row * count + prime) * length;
    }
    [[nodiscard]] Word* lefts() const { return rights + rights_words + sums_words; }

    Word* rights;
    const Target* targets;
  };

  static constexpr bool covers(const Operand& kind, const Range& range) {
    return kind.transformed || kind.coefficients(Asked.q).contains(range);
  }

  /// Checks the last stage's result against what the caller asked for.
  template <class Target, class Result>
  static void arrives(Target, Result) {
    static_assert(Target::range.contains(Result::range) && Target::scale == Result::scale,
                  "ntt: overflow: this value can leave its buffer's range.");
  }

  template <int P, class Target, class Left, class Right>
  static void multiply_modulo(const Memory<Target>& memory, const Left* left, const Right* right) {
    using A = decltype(operand<P, Job.left, Chosen.left>(left[0], nullptr));
    using B = decltype(operand<P, Job.right, Chosen.right>(right[0], nullptr));
    OperandTable<B, columns> b{Uninitialized{}};
    for (int c = 0; c < columns; ++c)
      b.data()[c] = operand<P, Job.right, Chosen.right>(
          right[c], memory.rights + (Job.right.transformed ? 0 : c * length));
    OperandTable<A, rows * columns> a{Uninitialized{}};
    OperandTable<Products, rows> sums{Uninitialized{}};
    for (int first = 0; first < Job.rows; first += rows) {
      Word* spare = memory.lefts();
      for (int row = 0; row < rows; ++row) {
        sums.data()[row] = {memory.sum(first + row, P)};
        for (int c = 0; c < columns; ++c) {
          a.data()[row * columns + c] = operand<P, Job.left, Chosen.left>(
              left[(first + row) * columns + c], c == 0 ? sums.data()[row].data : spare);
          if (c > 0 && !Job.left.transformed) spare += length;
        }
      }
      S::template multiply<P, Chosen.basemul, rows>(a.data(), b.data(), sums.data());
      for (int row = 0; row < rows; ++row) back<P>(memory, first + row);
    }
  }

  template <int P, Operand Kind, TransformSpec Spec, class Source>
  static auto operand(Source source, [[maybe_unused]] Word* work) {
    if constexpr (Kind.transformed) {
      return source + P * length;
    } else {
      // A product is linear in each operand, so `back` takes up this scale.
      using Values = decltype(S::template forward<P, Spec>(source, work, work));
      static_assert(Values::scale == Spec.folds());
      return assume<Values::range>(S::template forward<P, Spec>(source, work, work).data());
    }
  }

  using Products = Sink<Word, Chosen.inverse.input, M::model.wide_scale>;
  static constexpr int operand_scales =
      (Job.left.transformed ? 0 : Chosen.left.folds()) + (Job.right.transformed ? 0 : Chosen.right.folds());

  template <int P, class Target>
  static auto back(const Memory<Target>& memory, int row) {
    Word* const sum = memory.sum(row, P);
    const auto products = assume<Products::range, Products::scale + operand_scales>(sum);
    if constexpr (S::recombines) {
      return S::template inverse<P, Chosen.inverse, Chosen.inverse.unscaled>(products, sum, sum);
    } else {
      arrives(memory.targets[row],
              S::template inverse<P, Chosen.inverse>(products, sum, memory.targets[row].data));
    }
  }
};

NTT_DETAIL_END
