// A class's element-wise kernels, behind untyped pointers.
#pragma once

#include "ntt/dynamic/runtime_steps.hpp"

NTT_DETAIL_BEGIN

NTT_KERNEL_BEGIN

template <class Math>
struct WeightedSumKernel {
  using Word = typename Math::Word;
  using Residue = typename Math::Residue;

  void operator()(const RuntimeConstants<Word>* constants, const WeightsIn<Word>* weights, int terms,
                  std::ptrdiff_t n, Sink<Residue, Math::residues> target, const void* const* digits) const {
    const Math math(*constants);
    const auto offset = math.broadcast(assume<Math::residues>(&weights->offset));
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
      auto total = offset;
      NTT_NO_UNROLL
      for (int j = 0; j < terms; ++j)
        total = math.canonical(math.sum_of(
            math.weighted(static_cast<const Residue*>(digits[j]) + i, weights->weight[j]), total));
      math.store(target, i, total);
    }
  }
};

template <class Math>
struct DotKernel {
  using Residue = typename Math::Residue;

  void operator()(const RuntimeConstants<typename Math::Word>* constants, int terms, std::ptrdiff_t n,
                  Sink<Residue, Math::residues> target, const void* const* left, const void* const* right,
                  const void* addend) const {
    const Math math(*constants);
    const auto residues = [](const void* memory) {
      return assume<Math::residues>(static_cast<const Residue*>(memory));
    };
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
      auto total = math.canonical(math.sum_up_to(
          terms, [&](int j) { return math.product_at(residues(left[j]), residues(right[j]), i); }));
      if (addend != nullptr) total = math.canonical(math.add(total, math.load(residues(addend), i)));
      math.store(target, i, total);
    }
  }
};

template <class Math>
struct CombineKernel {
  using Residue = typename Math::Residue;

  void operator()(const RuntimeConstants<typename Math::Word>* constants, int terms, std::ptrdiff_t n,
                  Sink<Residue, Math::residues> target, const void* const* rows, const Residue* factors,
                  const void* addend) const {
    const Math math(*constants);
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
      const auto at = [&](const void* row) {
        return math.load(assume<Math::residues>(static_cast<const Residue*>(row)), i);
      };
      auto total = addend != nullptr ? at(addend) : math.canonical(math.template zero<0>());
      const auto add = [&](const auto& x) { total = math.canonical(math.add(total, math.canonical(x))); };
      int done = 0;
      if constexpr (Math::dot_terms > 1) {
        const int in_wide_sums = (constants->q & 1) != 0 ? terms : 0;  // which only an odd modulus can reduce
        NTT_NO_UNROLL
        for (; done < in_wide_sums; done += Math::dot_terms) {
          add(math.sum_up_to(terms - done, [&](int j) {
            return math.product(at(rows[done + j]), math.repeated(factors + done + j));
          }));
        }
      }
      NTT_NO_UNROLL
      for (; done < terms; ++done) add(math.plain_product(at(rows[done]), math.repeated(factors + done)));
      math.store(target, i, total);
    }
  }
};

NTT_KERNEL_END

/// What every such kernel takes and gives: residues modulo one of the moduli that Math serves.
template <class Math>
struct OnResidues {
  using Word = typename Math::Word;
  using Residue = Unsigned<Math::model.bits()>;

  static auto source(const void* memory) {
    return assume<Math::residues>(static_cast<const Residue*>(memory));
  }
  static auto sink(void* memory) { return into<Math::residues>(static_cast<Residue*>(memory)); }
  static auto constants(const AnyConstants& all) { return &AnyConstants::get<Word>(all); }

  template <class Step, class... Arguments>
  static void map(const AnyConstants& all, std::size_t n, Step step, Arguments... arguments) {
    Math::Vec::run(MapKernel<Math>{}, constants(all), step, static_cast<std::ptrdiff_t>(n), arguments...);
  }
};

/// The kernels without a product, which many classes share.
template <class Math>
struct AdditiveKernels : OnResidues<Math> {
  using Base = OnResidues<Math>;
  using Base::sink, Base::source;

  template <class Step>
  static void combine(const AnyConstants& all, std::size_t n, void* target, const void* x, const void* y) {
    Base::map(all, n, Step{}, sink(target), source(x), source(y));
  }
  static void center(const AnyConstants& all, std::size_t n, void* target, const void* x) {
    using Centered = Signed<Math::model.bits()>;
    Base::map(all, n, eltwise::Center{}, into<range_of_type<Centered>>(static_cast<Centered*>(target)),
              source(x));
  }
  static std::uint64_t largest(const AnyConstants& all, std::size_t n, const void* x) {
    typename Math::Word result = 0;
    Math::Vec::run(LargestKernel<Math>{}, Base::constants(all), eltwise::Itself{},
                   static_cast<std::ptrdiff_t>(n), &result, source(x));
    return result;
  }
};

template <class Math>
struct MultiplicativeKernels : OnResidues<Math> {
  using Base = OnResidues<Math>;
  using Base::sink, Base::source;
  using typename Base::Residue;
  using typename Base::Word;

  static void reduce(const AnyConstants& all, std::size_t n, void* target, const void* words) {
    Base::map(all, n, eltwise::Copy{}, sink(target),
              AnyWords<Residue, false>{static_cast<const Residue*>(words), 0});
  }
  static void reduce_shifted(const AnyConstants& all, std::size_t n, void* target, const void* words,
                             std::uint64_t bias, std::uint64_t offset) {
    Base::map(all, n, eltwise::AddConstant<Word>{static_cast<Word>(static_cast<std::int64_t>(offset))},
              sink(target),
              AnyWords<Residue, true>{static_cast<const Residue*>(words), static_cast<Residue>(bias)});
  }
  static void multiply(const AnyConstants& all, std::size_t n, void* target, const void* x, const void* y,
                       bool repeats, const void* addend) {
    const Repeating<decltype(source(y))> right{source(y), repeats ? 0 : -1};
    if (addend == nullptr) return Base::map(all, n, eltwise::Multiply{}, sink(target), source(x), right);
    Base::map(all, n, eltwise::Multiply{}, sink(target), source(x), right, source(addend));
  }
  static void weighted_sum(const AnyConstants& all, std::size_t n, void* target, const AnyWeights& weights,
                           int terms, const void* const* digits) {
    Math::Vec::run(WeightedSumKernel<Math>{}, Base::constants(all), &AnyWeights::get<Word>(weights), terms,
                   static_cast<std::ptrdiff_t>(n), sink(target), digits);
  }
  static void dot(const AnyConstants& all, std::size_t n, void* target, int terms, const void* const* left,
                  const void* const* right, const void* addend) {
    Math::Vec::run(DotKernel<Math>{}, Base::constants(all), terms, static_cast<std::ptrdiff_t>(n),
                   sink(target), left, right, addend);
  }
  static void combine(const AnyConstants& all, std::size_t n, void* target, int terms,
                      const void* const* rows, const void* factors, const void* addend) {
    Math::Vec::run(CombineKernel<Math>{}, Base::constants(all), terms, static_cast<std::ptrdiff_t>(n),
                   sink(target), rows, static_cast<const Residue*>(factors), addend);
  }
};

/// `Additive` serves the same moduli as Math, or more.
template <class Math, class Additive>
constexpr ElementwiseKernels elementwise_kernels() {
  static_assert(Additive::model.least <= Math::model.least && Additive::residues.contains(Math::residues));
  using Sums = AdditiveKernels<Additive>;
  using Products = MultiplicativeKernels<Math>;
  ElementwiseKernels kernels{.reduce = &Products::reduce,
                             .reduce_shifted = &Products::reduce_shifted,
                             .add = &Sums::template combine<eltwise::Add>,
                             .subtract = &Sums::template combine<eltwise::Subtract>,
                             .center = &Sums::center,
                             .largest = &Sums::largest,
                             .multiply = &Products::multiply,
                             .weighted_sum = &Products::weighted_sum,
                             .dot = nullptr,
                             .combine = &Products::combine,
                             .dot_terms = Math::dot_terms};
  if constexpr (Math::dot_terms > 1) kernels.dot = &Products::dot;
  return kernels;
}

NTT_DETAIL_END
