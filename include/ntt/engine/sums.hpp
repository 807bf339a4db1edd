// Sums of products, for any mix of operands: on their transforms where that is possible and quicker.
#pragma once

#include "ntt/engine/rns_spectrum.hpp"

NTT_DETAIL_BEGIN

template <class T>
auto* residues_or_coefficients(const T& operand) {
  if constexpr (Traits<T>::operand.transformed) {
    return Access::storage(operand).residues();
  } else {
    return Access::data(operand);
  }
}

/// Whether a job in a ring with no transform is better done on the transforms that its operands keep.
template <class S, ProductSpec J, class A, class B>
constexpr bool prefers_spectra() {
  using Arch = typename S::Preferred;
  const auto kept = []<class T>() {
    if constexpr (Traits<T>::operand.transformed) {
      return std::remove_cvref_t<decltype(Access::storage(std::declval<T&>()))>::kept;
    } else {
      return true;
    }
  };
  if constexpr (J.uses_spectra() && kept.template operator()<A>() && kept.template operator()<B>()) {
    return !S::template on_spectra<Arch, J>.error.refused() &&
           S::template on_spectra<Arch, J>.cost <= S::template product_plan<Arch, J.on_coefficients()>.cost;
  } else {
    return false;
  }
}

/// results[i] is the sum over j of left(i, j) right[j], for any kinds of operand.
template <int Rows, int Columns, class Result, class Left, class B>
void sum_products(Result* results, Left left, const B* right) {
  using A = std::remove_cvref_t<decltype(left(0, 0))>;
  using R = RingOf<B>;
  using S = EngineOf<R>;
  constexpr ProductSpec product{Rows, Columns, Traits<A>::operand, Traits<B>::operand,
                                R::has_transform && Traits<Result>::operand.transformed};
  typename R::Coefficient* targets[static_cast<unsigned>(Rows)];
  for (int i = 0; i < Rows; ++i) targets[i] = Access::data(results[i]);

  // Calls multiply with what `view` shows of each operand.
  const auto with = [&](auto view, auto multiply) {
    decltype(view(left(0, 0))) lefts[static_cast<unsigned>(Rows * Columns)];
    decltype(view(right[0])) rights[static_cast<unsigned>(Columns)];
    for (int j = 0; j < Columns; ++j) {
      rights[j] = view(right[j]);
      for (int i = 0; i < Rows; ++i) lefts[i * Columns + j] = view(left(i, j));
    }
    multiply(+lefts, +rights);
  };
  const auto held = [](const auto& operand) { return Access::data(operand); };

  if constexpr (R::has_transform && product.uses_spectra()) {
    with(held, [&](auto* a, auto* b) { S::template multiply_spectra<product>(targets, a, b); });
  } else {
    if constexpr (prefers_spectra<S, product, A, B>()) {
      bool ready = true;
      const auto check = [&]<class T>(const T& operand) {
        if constexpr (Traits<T>::operand.transformed) ready = ready && Access::storage(operand).ready();
        return 0;
      };
      with(check, [](auto*, auto*) {});
      if (ready) {
        return with([](const auto& operand) { return residues_or_coefficients(operand); },
                    [&](auto* a, auto* b) { S::template multiply_spectra<product>(targets, a, b); });
      }
    }
    with(held, [&](auto* a, auto* b) { S::template multiply<product.on_coefficients()>(targets, a, b); });
  }
}

NTT_DETAIL_END
