// MIPS64r2: the SWAR vector, with the instructions that compilers do not find for it.
#pragma once

#include "ntt/arch/swar.hpp"

// Release 6 has no HI and LO registers.
#if defined(__mips64) && defined(__mips_isa_rev) && __mips_isa_rev >= 2 && __mips_isa_rev < 6
#define NTT_HAS_MIPS64 1
#endif

NTT_DETAIL_BEGIN

struct Mips64Fields : PortableFields {
  static constexpr int mul_top_cost = 2;

#ifdef NTT_HAS_MIPS64
  static std::uint64_t join(std::uint32_t low, std::uint32_t high) {
    // A register holds a word with its sign extended, so these conversions cost nothing.
    return low_fields(static_cast<std::uint64_t>(static_cast<std::int32_t>(low)),
                      static_cast<std::uint64_t>(static_cast<std::int32_t>(high)));
  }
  static std::uint64_t low_fields(std::uint64_t a, std::uint64_t b) {
    asm("dinsu %0, %1, 32, 32" : "+r"(a) : "r"(b));
    return a;
  }
  static std::uint64_t high_fields(std::uint64_t a, std::uint64_t b) {
    asm("dins %0, %1, 0, 32" : "+r"(b) : "r"(a >> 32));
    return b;
  }

  /// The top half of a 128-bit product needs no shift before it or after it.
  template <int>
  static std::uint64_t mul_shifted(std::uint64_t a, std::uint32_t c) {
    std::uint64_t top;
    asm("dmultu %1, %2\n\tmfhi %0" : "=r"(top) : "r"(a), "r"(std::uint64_t{c} << 32) : "hi", "lo");
    return top;
  }
#endif
};

struct Mips64Arch : PackedArch<Mips64Fields> {
  static constexpr const char* name = "mips64";
  static constexpr bool built = NTT_BIT(NTT_HAS_MIPS64) == 1;
};

NTT_DETAIL_END
