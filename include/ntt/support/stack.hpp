// Clearing what finished calls have left on the stack.
#pragma once

#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// An address below the caller's whole frame.
NTT_NOINLINE inline std::uintptr_t below_caller() noexcept {
  char here = 0;
  keep_stores(&here);
  return opaque(reinterpret_cast<std::uintptr_t>(&here));
}

/// What a kernel's own calls may use below its frame. Where kernels are inlined whole, they make none.
#ifdef NTT_NO_FORCED_INLINING
inline constexpr std::size_t stack_below_kernel = 24576;
#else
inline constexpr std::size_t stack_below_kernel = 64;
#endif

/// Zeroes this much of the stack, from the caller's frame down.
NTT_NOINLINE inline void wipe_stack(std::size_t bytes) noexcept {
  wipe_memory(NTT_EXTEND_STACK(bytes), bytes);
}

NTT_DETAIL_END
