// The kernel that moves coefficients into a transform's words.
#pragma once

#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Copies N integers into words, and zeroes up to `Filled`. Those that the word cannot hold are reduced.
template <class M, int N, int Filled>
struct PadKernel {
  static constexpr int width = M::width;
  /// Loads run back to back, which is quicker where instructions run in order.
  static constexpr int copies =
      N < short_loop_copies<typename M::Vec> * width ? 1 : short_loop_copies<typename M::Vec>;

  template <class Target, class Source>
  void operator()(const Constants<typename M::Word>* constants, Target target, Source source) const {
    const M m(*constants);
    for (std::ptrdiff_t i = N & -width; i < Filled; i += width) m.store(target, i, m.zero());
    for_each_vector<copies * width>(N, [&](std::ptrdiff_t first) {
      decltype(load(m, source, 0)) x[static_cast<unsigned>(copies)];
      repeat<copies>([&](int i) { x[i] = load(m, source, first + i * width); });
      repeat<copies>([&](int i) {
        m.store(target, first + i * width, x[i]);
        if constexpr (copies > 1) statement_barrier();  // or two stores merge into a slower one
      });
    });
  }

  template <class Source>
  static auto load(const M& m, Source source, std::ptrdiff_t i) {
    constexpr Range absolute = M::model.absolute(Source::range);
    if constexpr (M::model.holds(absolute)) {
      return m.load(widen<absolute>(source), i);
    } else if constexpr (Source::range.lo < 0) {
      return m.load_raised(source, i);
    } else {
      static_assert(M::model.holds(Source::range), "ntt: overflow: this value can leave the word.");
      return m.canonical(AnyWord<typename M::Reg>{M::Vec::load(source.data() + i)});
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
