// Kernels that only move coefficients: into a transform's words, and between its layout and the standard
// order.
#pragma once

#include "ntt/kernel/loops.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Copies N coefficients into words, and zeroes up to `Filled`. In an unsigned word, the prime is added to
/// negative ones.
template <class V, int N, int Filled>
struct StageKernel {
  static constexpr int width = V::model.width;
  /// Loads run back to back, which is quicker where instructions run in order.
  static constexpr int copies = N < short_loop_copies<V> * width ? 1 : short_loop_copies<V>;

  template <class Source>
  void operator()(typename V::Word* target, const Source* source, typename V::Word prime) const {
    for (std::ptrdiff_t i = N & -width; i < Filled; i += width) V::store(target + i, V::splat(0));
    for_each_vector<copies * width>(N, [&](std::ptrdiff_t first) {
      typename V::Reg x[static_cast<unsigned>(copies)];
      repeat<copies>([&](int i) { x[i] = V::load(source + first + i * width); });
      repeat<copies>([&](int i) {
        if constexpr (std::is_signed_v<Source> && !V::model.word.is_signed)
          x[i] = V::cond_add(x[i], V::splat(prime));
        V::store(target + first + i * width, x[i]);
        if constexpr (copies > 1) asm volatile("");  // or two stores merge into a slower one
      });
    });
  }
};

/// Between a spectrum's layout and the standard order.
template <class V, int Exchanges, bool ToStandard>
struct ReorderKernel {
  template <class T>
  void operator()(T* target, const T* source, std::ptrdiff_t n) const {
    constexpr int width = V::model.width;
    for (std::ptrdiff_t i = 0; i < n; i += 2 * width) {
      auto x = V::load(source + i);
      auto y = V::load(source + i + width);
      for_each_constant<Exchanges>([&]<int I>() {
        constexpr int step = ToStandard ? Exchanges - 1 - I : I;
        const auto first = V::template shuffle<exchange_indices(V::model, step, 0, ToStandard)>(x, y);
        y = V::template shuffle<exchange_indices(V::model, step, 1, ToStandard)>(x, y);
        x = first;
      });
      V::store(target + i, x);
      V::store(target + i + width, y);
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
