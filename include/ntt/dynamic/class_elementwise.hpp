// A class's element-wise kernels, behind untyped pointers. ElementwiseKernels says what each does.
#pragma once

#include "ntt/dynamic/runtime_steps.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// What they all take and give: residues modulo one of the moduli that Math serves.
template <class Math>
struct OnResidues {
  using Word = typename Math::Word;
  using Residue = Unsigned<Math::model.bits()>;

  static auto source(const void* memory) {
    return assume<Math::residues>(static_cast<const Residue*>(memory));
  }
  static auto sink(void* memory) { return into<Math::residues>(static_cast<Residue*>(memory)); }
  static const auto& own(const AnyConstants& all) { return AnyConstants::get<Word>(all); }
};

/// The kernels without a product, which many classes share.
template <class Math>
struct AdditiveKernels : OnResidues<Math> {
  using Base = OnResidues<Math>;
  using Base::sink, Base::source, Base::own;

  template <class Step>
  struct Pairwise {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, const void* x,
                    const void* y) const {
      MapKernel<Math>{}(&own(all), Step{}, n, sink(target), source(x), source(y));
    }
  };

  struct Center {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, const void* x) const {
      using Centered = Signed<Math::model.bits()>;
      MapKernel<Math>{}(&own(all), eltwise::Center{}, n,
                        into<range_of_type<Centered>>(static_cast<Centered*>(target)), source(x));
    }
  };

  struct Largest {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, std::uint64_t* result, const void* x) const {
      const auto itself = [](const Math&, std::ptrdiff_t, const auto& value) { return value; };
      typename Math::Word largest = 0;
      LargestKernel<Math>{}(&own(all), itself, n, &largest, source(x));
      *result = largest;
    }
  };
};

template <class Math>
struct MultiplicativeKernels : OnResidues<Math> {
  using Base = OnResidues<Math>;
  using Base::sink, Base::source, Base::own;
  using typename Base::Residue;
  using typename Base::Word;

  struct Reduce {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, const void* words) const {
      const Math math(own(all));
      NTT_NO_UNROLL
      for (std::ptrdiff_t i = 0; i < n; i += Math::width)
        write(math, sink(target), i, math.residue_of_words(static_cast<const Residue*>(words) + i, 0));
    }
  };

  struct ReduceShifted {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, const void* words,
                    std::uint64_t bias, std::uint64_t offset) const {
      const Math math(own(all));
      const auto word = static_cast<Word>(static_cast<std::int64_t>(offset));
      const auto added = math.broadcast(assume<Math::residues>(&word));
      NTT_NO_UNROLL
      for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
        const auto x =
            math.residue_of_words(static_cast<const Residue*>(words) + i, static_cast<Residue>(bias));
        write(math, sink(target), i, math.sum_of(x, added));
      }
    }
  };

  struct Multiply {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, const void* x, const void* y,
                    bool repeats, const void* addend) const {
      const Math math(own(all));
      const std::ptrdiff_t mask = repeats ? 0 : -1;
      NTT_NO_UNROLL
      for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
        const auto product = math.plain_product(math.load(source(x), i), math.load(source(y), i & mask));
        if (addend == nullptr) {
          write(math, sink(target), i, product);
        } else {
          write(math, sink(target), i, math.sum_of(product, math.load(source(addend), i)));
        }
      }
    }
  };

  struct WeightedSum {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, const AnyWeights& all_weights,
                    int terms, const void* const* digits) const {
      const Math math(own(all));
      const WeightsIn<Word>& weights = AnyWeights::get<Word>(all_weights);
      const auto offset = math.broadcast(assume<Math::residues>(&weights.offset));
      NTT_NO_UNROLL
      for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
        auto total = offset;
        NTT_NO_UNROLL
        for (int j = 0; j < terms; ++j)
          total = math.canonical(math.sum_of(
              math.weighted(static_cast<const Residue*>(digits[j]) + i, weights.weight[j]), total));
        math.store(sink(target), i, total);
      }
    }
  };

  struct Dot {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, int terms,
                    const void* const* left, const void* const* right, const void* addend) const {
      const Math math(own(all));
      NTT_NO_UNROLL
      for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
        auto total = math.canonical(math.sum_up_to(
            terms, [&](int j) { return math.product_at(source(left[j]), source(right[j]), i); }));
        if (addend != nullptr) total = math.canonical(math.add(total, math.load(source(addend), i)));
        math.store(sink(target), i, total);
      }
    }
  };

  struct Combine {
    void operator()(const AnyConstants& all, std::ptrdiff_t n, void* target, int terms,
                    const void* const* rows, const void* any_factors, const void* addend) const {
      const Math math(own(all));
      const auto* const factors = static_cast<const Residue*>(any_factors);
      NTT_NO_UNROLL
      for (std::ptrdiff_t i = 0; i < n; i += Math::width) {
        auto total =
            addend != nullptr ? math.load(source(addend), i) : math.canonical(math.template zero<0>());
        int done = 0;
        if constexpr (Math::dot_terms > 1) {
          const int in_wide_sums = (own(all).q & 1) != 0 ? terms : 0;  // only an odd modulus can reduce them
          NTT_NO_UNROLL
          for (; done < in_wide_sums; done += Math::dot_terms) {
            const auto sum = math.sum_up_to(terms - done, [&](int j) {
              return math.product(math.load(source(rows[done + j]), i), math.repeated(factors + done + j));
            });
            total = math.canonical(math.add(total, math.canonical(sum)));
          }
        }
        NTT_NO_UNROLL
        for (; done < terms; ++done) {
          const auto term =
              math.plain_product(math.load(source(rows[done]), i), math.repeated(factors + done));
          total = math.canonical(math.add(total, math.canonical(term)));
        }
        math.store(sink(target), i, total);
      }
    }
  };
};

NTT_KERNEL_END

/// `Additive` serves the same moduli as Math, or more.
template <class Math, class Additive>
constexpr ElementwiseKernels elementwise_kernels() {
  static_assert(Additive::model.least <= Math::model.least && Additive::residues.contains(Math::residues));
  using Sums = AdditiveKernels<Additive>;
  using Products = MultiplicativeKernels<Math>;
  using Adder = typename Additive::Vec;
  using V = typename Math::Vec;
  ElementwiseKernels kernels{
      .reduce = &V::template run<typename Products::Reduce>,
      .reduce_shifted = &V::template run<typename Products::ReduceShifted>,
      .add = &Adder::template run<typename Sums::template Pairwise<eltwise::Add>>,
      .subtract = &Adder::template run<typename Sums::template Pairwise<eltwise::Subtract>>,
      .center = &Adder::template run<typename Sums::Center>,
      .largest = &Adder::template run<typename Sums::Largest>,
      .multiply = &V::template run<typename Products::Multiply>,
      .weighted_sum = &V::template run<typename Products::WeightedSum>,
      .dot = nullptr,
      .combine = &V::template run<typename Products::Combine>,
      .dot_terms = Math::dot_terms};
  if constexpr (Math::dot_terms > 1) kernels.dot = &V::template run<typename Products::Dot>;
  return kernels;
}

NTT_DETAIL_END
