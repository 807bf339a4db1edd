// How much stack a call with run-time parameters has used, so that no more than that is cleared.
#pragma once

#include "ntt/arch/vec.hpp"
#include "ntt/math/range.hpp"
#include "ntt/support/stack.hpp"

NTT_DETAIL_BEGIN

inline constexpr std::uintptr_t nothing_noted = ~std::uintptr_t{0};
inline constinit thread_local std::uintptr_t lowest_noted = nothing_noted;

/// Goes before each call of a kernel.
inline void note_stack() noexcept { lowest_noted = smaller(lowest_noted, below_caller()); }

NTT_KERNEL_BEGIN

/// A kernel that has arrays notes the end of its own frame.
template <class Kernel>
struct Noted {
  void operator()(auto... arguments) const {
    Kernel{}(arguments...);
    note_stack();
  }
};

NTT_KERNEL_END

/// Clears the stack from the caller's frame to the end of the lowest kernel's.
NTT_NOINLINE inline void wipe_noted_stack() noexcept {
  constexpr std::uintptr_t most_above_kernel = 32768;  // a lower note is left from a call that did not wipe
  constexpr std::uintptr_t most_spilled = 3072;        // by a kernel that is not Noted
  const std::uintptr_t here = below_caller();
  const std::uintptr_t above_kernel = smaller(here - smaller(here, lowest_noted), most_above_kernel);
  lowest_noted = nothing_noted;
  wipe_stack(above_kernel + most_spilled + stack_below_kernel);
}

NTT_DETAIL_END
