// The kernel that moves coefficients into a transform's words.
#pragma once

#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Copies N integers into words, and zeroes up to `Filled`. Those that the word cannot hold are reduced.
template <class Math, int N, int Filled>
struct PadKernel {
  static constexpr int width = Math::width;
  /// Loads run back to back, which is quicker where instructions run in order.
  static constexpr int copies =
      N < short_loop_copies<typename Math::Vec> * width ? 1 : short_loop_copies<typename Math::Vec>;

  template <class Target, class Source>
  void operator()(const Constants<typename Math::Word>* constants, Target target, Source source) const {
    const Math math(*constants);
    for (std::ptrdiff_t i = N & -width; i < Filled; i += width) math.store(target, i, math.zero());
    for_each_vector<copies * width>(N, [&](std::ptrdiff_t first) {
      decltype(load(math, source, 0)) x[static_cast<unsigned>(copies)];
      repeat<copies>([&](int i) { x[i] = load(math, source, first + i * width); });
      repeat<copies>([&](int i) {
        math.store(target, first + i * width, x[i]);
        if constexpr (copies > 1) statement_barrier();  // or two stores merge into a slower one
      });
    });
  }

  template <class Source>
  static auto load(const Math& math, Source source, std::ptrdiff_t i) {
    constexpr Range absolute = Math::model.absolute(Source::range);
    if constexpr (Math::model.holds(absolute)) {
      return math.load(widen<absolute>(source), i);
    } else if constexpr (Source::range.lo < 0) {
      return math.load_raised(source, i);
    } else if constexpr (Math::model.bits() == 52 && !Math::model.holds(Source::range)) {
      return math.canonical(math.reduce_lane(Math::Vec::load(source.data() + i)));
    } else {
      static_assert(Math::model.holds(Source::range), "ntt: overflow: this value can leave the word.");
      return math.canonical(AnyWord<typename Math::Reg>{Math::Vec::load(source.data() + i)});
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
