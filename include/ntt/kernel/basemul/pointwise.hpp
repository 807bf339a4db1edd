// The base product after a complete transform, where a block is one coefficient.
#pragma once

#include "ntt/kernel/basemul/terms.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

template <class M, BasemulPlan Basemul, int Rows, bool Unscaled>
struct PointwiseKernel {
  using Word = typename M::Word;
  using Sum = BasemulSum<M, Basemul, Unscaled>;

  template <class Left, class Right, class Target>
  void operator()(const Constants<Word>* constants, const Word* table, std::ptrdiff_t length,
                  const Left* left, const Right* right, Target* const* targets) const {
    const M m(*constants);
    const Operands<Right, Basemul.columns> b(right);
#pragma GCC unroll 1
    for (int row = 0; row < Rows; ++row) {
      const Operands<Left, Basemul.columns> a(left + row * Basemul.columns);
      const typename Sum::template Output<Target> target{targets[row]};
      in_two_stages<(M::width > 2), M::width>(
          length,
          [&](std::ptrdiff_t i) {
            return Sum::total(m, [&](int column, int) { return term(m, a[column], b[column], i); });
          },
          [&](std::ptrdiff_t i, const auto& total) { m.store(target, i, Sum::finished(m, total, table)); });
    }
  }

  template <class Left, class Right>
  static auto term(const M& m, Left a, Right b, std::ptrdiff_t i) {
    if constexpr (Basemul.left_reductions + Basemul.right_reductions == 0) {
      return m.product_at(a, b, i);
    } else {
      return m.product(m.template reduce<Basemul.left_reductions>(m.load(a, i)),
                       m.template reduce<Basemul.right_reductions>(m.load(b, i)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
