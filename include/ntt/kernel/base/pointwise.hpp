// The base product after a complete transform, where a block is one coefficient.
#pragma once

#include "ntt/kernel/base/sum.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

template <class M, Base Plan, int Rows, bool Unscaled>
struct PointwiseKernel {
  using Word = typename M::Word;
  using Sum = BaseSum<M, Plan, Unscaled>;

  template <class Left, class Right, class Target>
  void operator()(const Constants<Word>* constants, const Word* table, std::ptrdiff_t length,
                  const Left* left, const Right* right, Target* const* targets) const {
    const M m(*constants);
    const Operands<Right, Plan.columns> b(right);
#pragma GCC unroll 1
    for (int row = 0; row < Rows; ++row) {
      const Operands<Left, Plan.columns> a(left + row * Plan.columns);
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
    if constexpr (Plan.left_shrinks + Plan.right_shrinks == 0) {
      return m.product_at(a, b, i);
    } else {
      return m.product(m.template shrink<Plan.left_shrinks>(m.load(a, i)),
                       m.template shrink<Plan.right_shrinks>(m.load(b, i)));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
