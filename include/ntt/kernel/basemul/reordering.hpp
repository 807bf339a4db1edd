// A base product whose left operand is in the standard order, as a sampler leaves it.
#pragma once

#include "ntt/kernel/copy.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Such an operand. The product takes it brought into `Reduced`.
template <class Source, Range Reduced>
struct InStandardOrder {
  Source values;
};

/// Reorders two registers at a time, and hands each to `Product`, a kernel of one row and one column whose
/// blocks lie within a register. So the reordered operand never reaches memory.
template <class M, class Product, int Exchanges, bool HasZetas>
struct ReorderingProductKernel {
  using Word = typename M::Word;
  static constexpr std::ptrdiff_t width = M::width;

  template <class Source, Range Reduced, class Right, class Output>
  void operator()(const Constants<Word>* constants, const Word* zetas, std::ptrdiff_t length,
                  const InStandardOrder<Source, Reduced>* left, const Right* right,
                  const Output* outputs) const {
    const M m(*constants);
    const Source values = left->values;
    const Right whole_right = *right;
    const Output whole_output = *outputs;
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < length; i += 2 * width) {
      Word pair[2 * static_cast<unsigned>(width)];
      const auto reordered = into<Reduced>(pair);
      ReorderKernel<M, 0, Exchanges>::template finish<0>(m, reordered, m.load(values, i),
                                                         m.load(values, i + width));
      repeat<2>([&](int half) {
        const std::ptrdiff_t at = i + half * width;
        const auto a = filled(reordered) + half * width;
        const Right b = whole_right + at;
        const Output output = whole_output + at;
        Product{}(constants, HasZetas ? zetas + at * M::model.parts : nullptr, width, &a, &b, &output);
      });
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
