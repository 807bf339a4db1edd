// What all NEON vectors share, on the compiler's own vector types.
#pragma once

#include "ntt/arch/arm/neon_model.hpp"
#include "ntt/arch/shuffle.hpp"
#include "ntt/support/memory.hpp"

#ifdef NTT_HAS_NEON
#include <arm_neon.h>

NTT_DETAIL_BEGIN

template <class T>
using NeonLanes = Vector<T, 16 / sizeof(T)>;

NTT_KERNEL_BEGIN

/// The same bits, as words of another type.
template <class T, class From>
NeonLanes<T> as_lanes(const From& x) {
  return NTT_BIT_CAST(NeonLanes<T>, x);
}

/// An integer register holds unsigned words, whose arithmetic wraps.
template <class T, class Held>
struct NeonRegisters : PlainEntry {
  using Word = T;
  using Reg = NeonLanes<Held>;
  static constexpr VecModel model = neon_model(word_type<T>);
  static constexpr std::size_t width = 16 / sizeof(T);

  template <class Stored>
  static Reg load(const Stored* p) {
    Vector<Stored, width> stored;
    copy_memory(&stored, p, sizeof stored);
    return as_lanes<Held>(NTT_CONVERT_VECTOR(stored, NeonLanes<T>));
  }
  template <class Stored>
  static void store(Stored* p, Reg x) {
    const auto stored = NTT_CONVERT_VECTOR(as_lanes<T>(x), Vector<Stored, width>);
    copy_memory(p, &stored, sizeof stored);
  }
  /// Subtracting zero is no operation even on doubles, where adding it would change the sign of -0.
  static Reg splat(T x) { return static_cast<Held>(x) - Reg{}; }

  /// Stops the compiler from taking a value apart, or folding it into its users.
  static Reg pin(Reg x) {
    asm("" : "+w"(x));
    return x;
  }
  /// Computes a value here and now, so that its operands need not be spilled.
  static void in_order(Reg& x) { asm volatile("" : "+w"(x)); }

  template <Indices Picks>
  static Reg shuffle(Reg a, Reg b) {
    return pin(shuffled<T, Picks>(a, b));
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
#endif
