// The AVX-512 instructions that no operator gives. They are written out, since the header of their intrinsics
// takes as long to parse as a product takes to plan. No other file names one, or the instruction set: so
// tests run the back end on any processor by putting tests/support/emulated/ in this file's place.
#pragma once

#include "ntt/config.hpp"

#ifdef NTT_HAS_AVX512
NTT_DETAIL_BEGIN

// Newer compilers keep 512-bit registers behind a switch of their own, which these sets turn on.
#define NTT_AVX512 NTT_TARGET("avx2,fma,avx512f,avx512bw,avx512dq,avx512vl")

/// result = text(a, b), and total = text(total, a, b), in either syntax of the assembler.
#define NTT_ZMM(text, result, a, b) asm(text " {%2, %1, %0|%0, %1, %2}" : "=v"(result) : "v"(a), "v"(b))
#define NTT_ZMM_ONTO(text, total, a, b) asm(text " {%2, %1, %0|%0, %1, %2}" : "+v"(total) : "v"(a), "v"(b))
/// The constraint of an empty `asm` that holds a vector in a register.
#define NTT_IN_ZMM "+v"

using ZmmBits = Vector<long long, 8>;  // NOLINT(google-runtime-int): as YmmBits

namespace zmm {

/// 16 or 32 bytes of memory, over and over.
template <std::size_t Bytes>
NTT_AVX512 ZmmBits load_repeated(const void* place) {
  const auto& bytes = *static_cast<const char(*)[Bytes]>(place);
  ZmmBits all;
  if constexpr (Bytes == 16) asm("vbroadcasti32x4 {%1, %0|%0, %1}" : "=v"(all) : "m"(bytes));
  if constexpr (Bytes == 32) asm("vbroadcasti64x4 {%1, %0|%0, %1}" : "=v"(all) : "m"(bytes));
  return all;
}

/// The top 32 bits of each 64, in both halves.
NTT_AVX512 inline ZmmBits odd_halves(ZmmBits x) {
  ZmmBits halves;
  asm("vpshufd {$0xf5, %1, %0|%0, %1, 0xf5}" : "=v"(halves) : "v"(x));
  return halves;
}
NTT_AVX512 inline ZmmBits load_odd_halves(const void* place) {
  ZmmBits halves;
  asm("vmovshdup {%1, %0|%0, %1}" : "=v"(halves) : "m"(*static_cast<const char(*)[64]>(place)));
  return halves;
}

/// The bits of x where the mask is set, and those of y elsewhere.
NTT_AVX512 inline ZmmBits select_bits(ZmmBits x, ZmmBits y, ZmmBits mask) {
  asm("vpternlogd {$0xe4, %2, %1, %0|%0, %1, %2, 0xe4}" : "+v"(x) : "v"(y), "v"(mask));
  return x;
}

/// `kept`, but that each 32-bit half in the mask takes the other half of the same 64 bits of `swapped`.
NTT_AVX512 inline ZmmBits merge_swapped(ZmmBits kept, ZmmBits swapped, std::uint16_t mask) {
  asm("vpshufd {$0xb1, %1, %0%{%2%}|%0%{%2%}, %1, 0xb1}" : "+v"(kept) : "v"(swapped), "Yk"(mask));
  return kept;
}

}  // namespace zmm

NTT_DETAIL_END
#endif
