// Stands in for the library's header of this name: the processor at hand, with AVX-512 and IFMA added.
#pragma once

#include "ntt/config.hpp"

#ifdef NTT_HAS_X86_VECTORS
#include <cpuid.h>

NTT_DETAIL_BEGIN

struct CpuidLeaf {
  unsigned eax, ebx, ecx, edx;
};

inline CpuidLeaf read_cpuid(unsigned number) {
  CpuidLeaf leaf{};
  __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
  if (number == 7) {
    leaf.ebx |= unsigned{bit_AVX512F} | bit_AVX512DQ | bit_AVX512BW | bit_AVX512IFMA | 1U << 31;  // and VL
    leaf.ecx |= bit_AVX512VBMI2;
  }
  return leaf;
}

inline unsigned saved_registers() { return 0xe7; }

NTT_DETAIL_END
#endif
