// Reduction modulo the Fermat prime 2^16 + 1.
#pragma once

#include "ntt/reduce/kred.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// 2^16 = -1, so a number is the alternating sum of its 16-bit digits. That is K-RED with k = 1, which
/// leaves no factor: a product takes two folds, and a word one.
struct Fermat : KRed {
  static constexpr const char* name = "fermat";

  static constexpr bool prepare(ArithmeticModel& model) {
    if (model.q != 65537 || !KRed::prepare(model)) return false;
    model.reduce_cost = 3;
    model.folds = false;
    set_folds(model, 2);
    return true;
  }

  static constexpr Range reduce_range(const ArithmeticModel& model, const Range& x) {
    return fold_range(model, x);
  }

  template <Range X, class Math>
  static auto reduce(const Math& math, const typename Math::Reg& x) {
    return fold<X>(math, x);
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
