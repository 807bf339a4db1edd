// The floating-point mode that kernels in doubles run under.
#pragma once

#include "ntt/arch/x86/avx2_instructions.hpp"

#ifdef NTT_HAS_X86_VECTORS
NTT_DETAIL_BEGIN

/// While one lives, doubles round to nearest and nothing traps, whatever the caller has set.
///
/// That is the default mode, and there MXCSR is never written: around a write, a kernel's time depends on its
/// values. Flushing to zero needs no write either, since no value is subnormal. In any other mode the caller
/// gets all of MXCSR back, even when the kernel throws.
class NearestRounding {
 public:
  NearestRounding() noexcept : callers_(NTT_X86(stmxcsr, )) {
    if (!callers_mode_serves()) NTT_X86(ldmxcsr, (callers_ & ~mode_bits) | needed_mode);
    raise_inexact();
  }
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding() {
    if (!callers_mode_serves()) NTT_X86(ldmxcsr, callers_);
  }

 private:
  static constexpr unsigned rounding_bits = 0x6000;  ///< clear, to round to nearest
  static constexpr unsigned trap_masks = 0x1f80;
  static constexpr unsigned mode_bits = rounding_bits | trap_masks;
  static constexpr unsigned needed_mode = trap_masks;

  [[nodiscard]] bool callers_mode_serves() const noexcept { return (callers_ & mode_bits) == needed_mode; }

  /// Whether a kernel would raise this flag depends on its values, and raising it takes time. So it starts
  /// raised, and neither the flag nor the time tells of them. No other flag can rise.
  static void raise_inexact() noexcept {
    Vector<double, 2> one = {1, 1};
    asm volatile("" : "+x"(one));
    const Vector<double, 2> rounded = one + 0x1p-60;
    asm volatile("" : : "x"(rounded) : "memory");
  }

  unsigned callers_;
};

NTT_DETAIL_END
#endif
