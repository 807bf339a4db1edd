// The floating-point mode that kernels in doubles run under, on AArch64.
#pragma once

#include <cstdint>

#include "ntt/config.hpp"

#ifdef NTT_HAS_NEON
NTT_DETAIL_BEGIN

/// While one lives, doubles round to nearest and nothing traps, whatever the caller has set. That is the
/// default mode, and there FPCR is never written.
class NearestRounding {
 public:
  NearestRounding() noexcept : callers_(read()) {
    if (!callers_mode_serves()) write(callers_ & ~mode_bits);
    raise_inexact();
  }
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding() {
    if (!callers_mode_serves()) write(callers_);
  }

 private:
  static constexpr std::uint64_t rounding_bits = 0xc00000;
  static constexpr std::uint64_t trap_bits = 0x9f00;
  static constexpr std::uint64_t mode_bits = rounding_bits | trap_bits;

  [[nodiscard]] bool callers_mode_serves() const noexcept { return (callers_ & mode_bits) == 0; }

  static std::uint64_t read() noexcept {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(std::uint64_t mode) noexcept { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }

  /// Whether a kernel would raise this flag depends on its values, so it starts raised. No other flag can
  /// rise.
  static void raise_inexact() noexcept {
    double one = 1;
    asm volatile("" : "+w"(one));
    const double rounded = one + 0x1p-60;
    asm volatile("" : : "w"(rounded) : "memory");
  }

  std::uint64_t callers_;
};

NTT_DETAIL_END
#endif
