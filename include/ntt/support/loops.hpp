// The loops that kernels are written in, so that unrolling is their choice and not the compiler's.
#pragma once

#include <cstddef>
#include <utility>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// Has the compiler work the value out, at any level of optimisation.
template <int Value>
inline constexpr int constant = Value;

NTT_KERNEL_BEGIN

/// Calls f(0) to f(Count - 1), unrolled where that is short.
template <int Count, int Limit = 16, class F>
void repeat(F f) {
  if constexpr (Count <= Limit) {
    static_assert(Count <= 128);
    NTT_UNROLL_WHOLLY
    for (int i = 0; i < Count; ++i) f(i);
  } else {
    for (int i = 0; i < Count; ++i) f(i);
  }
}

/// Calls f<0>() to f<Count - 1>().
template <int Count, class F>
void for_each_constant(F f) {
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    (f.template operator()<Index>(), ...);
  }(std::make_integer_sequence<int, Count>{});
}

/// Calls f at offsets that cover n >= Width coefficients. The last register may overlap the one before.
template <int Width, int Unroll = 1, class F>
void for_each_vector(std::ptrdiff_t n, F f) {
  std::ptrdiff_t i = 0;
  if constexpr (Unroll > 1) {
    NTT_NO_UNROLL
    for (; i + Unroll * Width <= n; i += Unroll * Width) {
      repeat<Unroll>([&](int u) {
        f(i + u * Width);
        statement_barrier();  // or the compiler interleaves the copies, and spills
      });
    }
  }
  NTT_NO_UNROLL
  for (; i < n; i += Width) f(Width == 1 || i + Width <= n ? i : n - Width);
}

/// Where instructions run in order, a taken branch costs as much as a short loop's body.
template <class V>
inline constexpr int short_loop_copies = V::model.in_order ? 8 : 1;

/// Calls finish(i, start(i)) for i = 0, Step, and so on below end > 0. With `Late` each finish follows the
/// next start, so that its long chain of multiplications has other work to overlap with.
template <bool Late, int Step, class Start, class Finish>
void in_two_stages(std::ptrdiff_t end, Start start, Finish finish) {
  if constexpr (Late) {
    auto pending = start(0);
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = Step; i < end; i += Step) {
      auto next = start(i);  // if const, g++ 12 copies it in halves, and the next load stalls
      finish(i - Step, pending);
      pending = next;
    }
    finish(end - Step, pending);
  } else {
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < end; i += Step) finish(i, start(i));
  }
}

NTT_KERNEL_END
NTT_DETAIL_END
