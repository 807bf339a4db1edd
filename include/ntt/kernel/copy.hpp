// Kernels that only move coefficients: into a transform's words, and between its layout and the standard
// order.
#pragma once

#include "ntt/kernel/loops.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Copies N coefficients into words, and zeroes up to `Filled`. In an unsigned word, the prime is added to
/// negative ones.
template <class L, int N, int Filled>
struct StageKernel {
  static constexpr int width = L::model.width;
  /// Loads run back to back, which is quicker where instructions run in order.
  static constexpr int copies = N < short_loop_copies<L> * width ? 1 : short_loop_copies<L>;

  template <class Source>
  void operator()(typename L::Word* target, const Source* source, typename L::Word prime) const {
    for (std::ptrdiff_t i = N & -width; i < Filled; i += width) L::store(target + i, L::splat(0));
    cover<copies * width>(N, [&](std::ptrdiff_t first) {
      typename L::Reg x[static_cast<unsigned>(copies)];
      repeat<copies>([&](int i) { x[i] = L::load(source + first + i * width); });
      repeat<copies>([&](int i) {
        if constexpr (std::is_signed_v<Source> && !L::model.word.is_signed)
          x[i] = L::fold_up(x[i], L::splat(prime));
        L::store(target + first + i * width, x[i]);
        if constexpr (copies > 1) asm volatile("");  // or two stores merge into a slower one
      });
    });
  }
};

/// Between a spectrum's layout and the standard order.
template <class L, int Exchanges, bool ToStandard>
struct ReorderKernel {
  template <class T>
  void operator()(T* target, const T* source, std::ptrdiff_t n) const {
    constexpr int width = L::model.width;
    for (std::ptrdiff_t i = 0; i < n; i += 2 * width) {
      auto x = L::load(source + i);
      auto y = L::load(source + i + width);
      for_each_constant<Exchanges>([&]<int I>() {
        constexpr int step = ToStandard ? Exchanges - 1 - I : I;
        const auto first = L::template shuffle<exchange_indices(L::model, step, 0, ToStandard)>(x, y);
        y = L::template shuffle<exchange_indices(L::model, step, 1, ToStandard)>(x, y);
        x = first;
      });
      L::store(target + i, x);
      L::store(target + i + width, y);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
