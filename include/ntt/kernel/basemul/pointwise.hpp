// The base product after a complete transform, where a block is one coefficient.
#pragma once

#include "ntt/kernel/basemul/outputs.hpp"
#include "ntt/kernel/basemul/terms.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

template <class Math, BasemulPlan Basemul, bool OneRow>
struct PointwiseKernel {
  using Word = typename Math::Word;
  /// Loads set the pace of a sum of products, and two rows share those of their right operands.
  static constexpr bool pairs_rows = !OneRow && Basemul.columns > 1 && Math::Vec::model.is_vector_unit();

  template <class Left, class Right, class Outputs>
  void operator()(const Constants<Word>* constants, const Word* /*zetas*/, std::ptrdiff_t length,
                  const Left* left, const Right* right, Outputs outputs, int rows) const {
    const Math math(*constants);
    const Operands<Right, Basemul.columns> b(right);
    const auto sum = [&](const auto& a, std::ptrdiff_t i) {
      return sum_of_terms<Basemul>(math,
                                   [&](int column, int) { return term(math, a[column], b[column], i); });
    };
    using Row = Operands<Left, Basemul.columns>;
    using Output = std::remove_cvref_t<decltype(outputs[0])>;
    int row = 0;
    if constexpr (pairs_rows) {
      NTT_NO_UNROLL
      for (; row + 1 < rows; row += 2) {
        const Row upper(left + row * Basemul.columns);
        const Row lower(left + (row + 1) * Basemul.columns);
        const Output upper_output = outputs[row];
        const Output lower_output = outputs[row + 1];
        NTT_NO_UNROLL
        for (std::ptrdiff_t i = 0; i < length; i += Math::width) {
          auto upper_sum = sum(upper, i);
          auto lower_sum = sum(lower, i);
          put(math, upper_output, i, upper_sum);
          put(math, lower_output, i, lower_sum);
        }
      }
    }
    NTT_NO_UNROLL
    for (; row < rows; ++row) {
      const Row a(left + row * Basemul.columns);
      const Output output = outputs[row];
      in_two_stages<Math::Vec::model.is_vector_unit() && reduces_on_output<Output>, Math::width>(
          length, [&](std::ptrdiff_t i) { return sum(a, i); },
          [&](std::ptrdiff_t i, const auto& total) { put(math, output, i, total); });
    }
  }

  template <class Left, class Right>
  static auto term(const Math& math, Left a, Right b, std::ptrdiff_t i) {
    if constexpr (Basemul.left_reductions + Basemul.right_reductions == 0) {
      return math.product_at(a, b, i);
    } else {
      return math.product(math.template reduce<Basemul.left_reductions>(math.load(a, i)),
                          math.template reduce<Basemul.right_reductions>(math.load(b, i)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
