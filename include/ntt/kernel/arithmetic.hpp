// The arithmetic that kernels use: checked steps, strung together as the planner advises.
#pragma once

#include "ntt/plan/reduction.hpp"
#include "ntt/proof/checked_arithmetic.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// It states no range of its own, so bad advice does not compile.
template <Vec V, class ReducerType, Moduli Served>
class Arithmetic : public CheckedArithmetic<V, ReducerType, Served> {
  using Checked = CheckedArithmetic<V, ReducerType, Served>;

 public:
  using Checked::Checked;
  using Checked::model;
  using typename Checked::Reg;
  using typename Checked::Word;

  template <class X, class Y>
  [[nodiscard]] auto difference(const X& x, const Y& y) const {
    return this->template subtract<difference_offset(model, X::range, Y::range)>(x, y);
  }

  /// x + y, after whatever reductions it takes to fit the word.
  template <class X, class Y>
  [[nodiscard]] auto sum_of(const X& x, const Y& y) const {
    if constexpr (model.holds(model.sum(X::range, Y::range))) {
      return this->add(x, y);
    } else if constexpr (X::range.magnitude() >= Y::range.magnitude() &&
                         toward_smaller(model, X::range).code != OpCode::none) {
      return sum_of(reduce<1>(x), y);
    } else {
      return this->add(canonical(x), canonical(y));
    }
  }

  /// x within a range that holds [0, q), by the steps that the planner finds cheapest.
  template <Range Goal, class X>
  [[nodiscard]] auto within(const X& x) const {
    constexpr Reduction step = Goal.contains(X::range) ? Reduction{} : toward(model, X::range, Goal);
    if constexpr (step.code == OpCode::none) {
      return this->template widened<Goal>(x);
    } else {
      return within<Goal>(this->template apply<step>(x));
    }
  }

  template <Range X, int Scale>
  [[nodiscard]] auto canonical(const Value<Reg, X, Scale>& x) const {
    return within<Checked::residues>(x);
  }
  [[nodiscard]] auto canonical(const AnyWord<Reg>& x) const { return canonical(this->reduce_word(x)); }

  template <int Steps, class X>
  [[nodiscard]] auto reduce(const X& x) const {
    if constexpr (Steps == 0 || toward_smaller(model, X::range).code == OpCode::none) {
      return x;
    } else {
      return reduce<Steps - 1>(this->template apply<toward_smaller(model, X::range)>(x));
    }
  }

  /// The same residues, carrying another power of the factor.
  template <int Scale, class X>
  [[nodiscard]] auto rescale(const X& x) const {
    if constexpr (X::scale == Scale) {
      return x;
    } else if constexpr (model.holds(model.product(X::range))) {
      static_assert(model.exact());
      return this->multiply(x, Multiplier<V, 0, X::scale - Scale>{factor_entry<Scale - X::scale>.words});
    } else {
      return rescale<Scale>(canonical(x));
    }
  }

  /// The sum of term(0) to term(Count - 1), within sum_range.
  template <int Count, class F>
  [[nodiscard]] auto sum(F term) const {
    if constexpr (!model.canonical_only() && model.holds(decltype(term(0))::range.times(Count))) {
      return this->template lazy_sum<Count>(term);
    } else {
      auto total = canonical(term(0));
      for (int i = 1; i < Count; ++i) total = canonical(this->add(total, canonical(term(i))));
      return total;
    }
  }

 private:
  template <int Power>
  static constexpr Entry<Word> factor_entry =
      make_entry<Word>(model, model.factor_to(Power, model.q), model.q);
};

NTT_KERNEL_END
NTT_DETAIL_END
