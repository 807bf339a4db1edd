// The floating-point mode that kernels in doubles run under.
#pragma once

#include "ntt/arch/x86/intrinsics.hpp"

#ifdef NTT_HAS_X86_VECTORS
NTT_DETAIL_BEGIN

/// While one lives, doubles round to nearest and nothing traps, whatever the caller has set.
///
/// That is the default mode, and there MXCSR is never written: around a write, a kernel's time depends on its
/// values. Flushing to zero needs no write either, since no value is subnormal. In any other mode the caller
/// gets all of MXCSR back, even when the kernel throws.
class NearestRounding {
 public:
  NearestRounding() noexcept : callers_(_mm_getcsr()) {
    if (!callers_mode_serves()) _mm_setcsr((callers_ & ~mode_bits) | needed_mode);
    raise_inexact();
  }
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding() {
    if (!callers_mode_serves()) _mm_setcsr(callers_);
  }

 private:
  static constexpr unsigned mode_bits = _MM_ROUND_MASK | _MM_MASK_MASK;
  static constexpr unsigned needed_mode = _MM_ROUND_NEAREST | _MM_MASK_MASK;

  [[nodiscard]] bool callers_mode_serves() const noexcept { return (callers_ & mode_bits) == needed_mode; }

  /// Whether a kernel would raise this flag depends on its values, and raising it takes time. So it starts
  /// raised, and neither the flag nor the time tells of them. No other flag can rise.
  static void raise_inexact() noexcept {
    __m128d one = _mm_set1_pd(1);
    asm volatile("" : "+x"(one));
    const __m128d rounded = one + _mm_set1_pd(0x1p-60);
    asm volatile("" : : "x"(rounded) : "memory");
  }

  unsigned callers_;
};

NTT_DETAIL_END
#endif
