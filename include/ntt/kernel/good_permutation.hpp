// Good's permutation. With x = y w, polynomials modulo x^3m -+ 1 become those modulo y^m -+ 1 and w^3 - 1,
// for m a power of two. So coefficient j + t m goes to place j of stream (j + t m) mod 3, times (+-1)^t.
#pragma once

#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Each place j trades its three numbers among themselves, so the target may be the source.
template <class Math, int Stream, bool Negacyclic, bool Back>
struct GoodKernel {
  static_assert(Stream % Math::width == 0 && Stream % 3 != 0);

  template <class Target, class Source>
  void operator()(const Constants<typename Math::Word>* constants, Target target, Source source) const {
    const Math math(*constants);
    constexpr int period = 3 * Math::width;
    constexpr int whole = Stream / period * period;
    NTT_NO_UNROLL
    for (std::ptrdiff_t j = 0; j < whole; j += period)
      for_each_constant<3>([&]<int Index>() { trade<Index * Math::width>(math, target + j, source + j); });
    for_each_constant<(Stream - whole) / Math::width>(
        [&]<int Index>() { trade<Index * Math::width>(math, target + whole, source + whole); });
  }

 private:
  /// The third of the source that this third of the target comes from. m is its own inverse modulo 3.
  static constexpr int origin(int third, int place) {
    return (Back ? place + third * (Stream % 3) : (third + 2 * place) * (Stream % 3)) % 3;
  }

  template <int Place, class Target, class Source>
  static void trade(const Math& math, Target target, Source source) {
    const auto first = math.load(source, Place);
    const auto second = with_sign < Negacyclic && !Back > (math, math.load(source, Place + Stream));
    const auto last = math.load(source, Place + 2 * Stream);
    for_each_constant<3>([&]<int Third>() {
      const auto x = blend<Place, Third, 2>(math, blend<Place, Third, 1>(math, first, second), last);
      write(math, target, Place + Third * Stream, with_sign < Negacyclic && Back && Third == 1 > (math, x));
    });
  }

  /// Takes from y the lanes that come from the third `From`, and from x those that come from an earlier one.
  template <int Place, int Third, int From, class X, class Y>
  static auto blend(const Math& math, const X& x, const Y& y) {
    if constexpr (lanes_from(Place, Third, From, From + 1) == 0) {
      return x;
    } else if constexpr (lanes_from(Place, Third, 0, From) == 0) {
      return y;
    } else {
      return math.template shuffle<picks(Place, Third, From)>(x, y);
    }
  }

  static constexpr int lanes_from(int place, int third, int first, int end) {
    int count = 0;
    for (int i = 0; i < Math::width; ++i) {
      if (const int from = origin(third, place + i); from >= first && from < end) ++count;
    }
    return count;
  }

  static constexpr Indices picks(int place, int third, int from) {
    Indices indices{};
    for (int i = 0; i < Math::width; ++i)
      indices.from[i] = static_cast<std::uint8_t>(origin(third, place + i) == from ? Math::width + i : i);
    return indices;
  }

  template <bool Negated, class X>
  static auto with_sign(const Math& math, const X& x) {
    if constexpr (Negated) {
      return eltwise::Negate{}(math, x);
    } else {
      return x;
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
