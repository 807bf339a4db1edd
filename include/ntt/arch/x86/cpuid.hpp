// The instructions by which an x86 processor describes itself.
#pragma once

#include "ntt/config.hpp"

#ifdef NTT_HAS_X86_VECTORS
NTT_DETAIL_BEGIN

/// What `cpuid` answers.
struct CpuidLeaf {
  unsigned eax, ebx, ecx, edx;
};

inline CpuidLeaf read_cpuid(unsigned number) {
  CpuidLeaf leaf{};
  asm volatile("cpuid"
               : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
               : "a"(number), "c"(0));
  return leaf;
}

/// XCR0: the registers that the operating system saves for each thread.
inline unsigned saved_registers() {
  unsigned low = 0;
  asm volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}

NTT_DETAIL_END
#endif
