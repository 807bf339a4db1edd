// The registers of the Simd back end on x86: the compiler's own vectors, as wide as the flags allow. xsimd
// takes longer to parse than all of this library, and wants more flags for AVX-512 than the vectors need.
#pragma once

#include <cstddef>

#include "ntt/config.hpp"

#ifdef NTT_HAS_X86_VECTORS

// How an asm statement asks for a batch. NTT_SIMD_EMULATED is for tests: it gives the width of AVX-512 on a
// processor without it.
#ifdef NTT_SIMD_EMULATED
#define NTT_SIMD_OPERAND "+m"
#else
#define NTT_SIMD_OPERAND "+v"
#endif

NTT_DETAIL_BEGIN

#if defined(__AVX512BW__) || defined(NTT_SIMD_EMULATED)
inline constexpr std::size_t x86_register_bytes = 64;
#elif defined(__AVX2__)
inline constexpr std::size_t x86_register_bytes = 32;
#else
inline constexpr std::size_t x86_register_bytes = 16;
#endif

/// As much of xsimd's batch as the vectors use.
template <class T>
struct Batch {
  using Elements = Vector<T, x86_register_bytes / sizeof(T)>;
  Elements data;

  Batch() = default;
  Batch(Elements elements) : data(elements) {}  // NOLINT(google-explicit-constructor)

  /// Subtracting zero is no operation even on doubles, where adding it would change the sign of -0.
  static Batch broadcast(T x) { return {x - Elements{}}; }
  static Batch load_unaligned(const T* p) {
    Elements elements;
    copy_memory(&elements, p, sizeof elements);
    return elements;
  }
  void store_unaligned(T* p) const { copy_memory(p, &data, sizeof data); }

  friend Batch operator+(Batch a, Batch b) { return {a.data + b.data}; }
  friend Batch operator-(Batch a, Batch b) { return {a.data - b.data}; }
  friend Batch operator*(Batch a, Batch b) { return {a.data * b.data}; }
  friend Batch operator&(Batch a, Batch b) { return {a.data & b.data}; }
  friend Batch operator|(Batch a, Batch b) { return {a.data | b.data}; }
  friend Batch operator<<(Batch a, int shift) { return {a.data << shift}; }
  friend Batch operator>>(Batch a, int shift) { return {a.data >> shift}; }
  friend Batch lesser(Batch a, Batch b) { return {a.data < b.data ? a.data : b.data}; }
};

NTT_DETAIL_END
#endif
