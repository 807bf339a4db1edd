// Every extension of g++ and clang that the library uses, but for the instructions in arch/.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/support/version.hpp"

#define NTT_PRAGMA(text) _Pragma(#text)

#define NTT_ALWAYS_INLINE [[gnu::always_inline]]
#define NTT_NOINLINE [[gnu::noinline]]
/// A function that runs once or never. It stays out of line, and out of the way of those that run often.
#define NTT_COLD [[gnu::cold, gnu::noinline]]
/// Puts `text` into a function's symbol.
#define NTT_SYMBOL_TAG(text) [[gnu::abi_tag(text)]]
/// Stays visible outside a shared library that hides its other symbols.
#define NTT_EXPORTED [[gnu::visibility("default")]]
/// Lets a function use instruction sets that the build's flags do not allow.
#define NTT_TARGET(sets) [[gnu::target(sets)]]

/// Goes before a loop that must stay a loop.
#define NTT_NO_UNROLL NTT_PRAGMA(GCC unroll 1)
/// And before one of up to 128 turns that must not.
#define NTT_UNROLL_WHOLLY NTT_PRAGMA(GCC unroll 128)

/// Memory below the calling function's own variables, until it returns.
#define NTT_EXTEND_STACK(bytes) __builtin_alloca(bytes)
/// No other pointer reaches the memory that this one does.
#define NTT_RESTRICT __restrict
/// A type through which memory of any other type may be read.
#define NTT_MAY_ALIAS [[gnu::may_alias]]
/// The same, at any alignment.
#define NTT_ANYWHERE [[gnu::may_alias, gnu::aligned(1)]]

// Macros, since a function could not take a vector that is wider than the build's flags allow.
#define NTT_BIT_CAST(...) __builtin_bit_cast(__VA_ARGS__)              // (type, value)
#define NTT_CONVERT_VECTOR(...) __builtin_convertvector(__VA_ARGS__)   // (vector, type), element by element
#define NTT_SHUFFLE_VECTORS(...) __builtin_shufflevector(__VA_ARGS__)  // (a, b, index...)

/// An x86 instruction, by the name that both compilers give it.
#define NTT_X86(name, ...) __builtin_ia32_##name(__VA_ARGS__)
/// a b + c, on four doubles.
#if __has_builtin(__builtin_elementwise_fma)
#define NTT_YMM_FMA(a, b, c) __builtin_elementwise_fma(a, b, c)
#else
#define NTT_YMM_FMA(a, b, c) NTT_X86(vfmaddpd256, a, b, c)
#endif

/// Code between one of these and NTT_WARNINGS_END does not draw that kind of warning.
#define NTT_ALLOW_CONVERSIONS_BEGIN                 \
  NTT_PRAGMA(GCC diagnostic push)                   \
  NTT_PRAGMA(GCC diagnostic ignored "-Wconversion") \
  NTT_PRAGMA(GCC diagnostic ignored "-Wsign-conversion")
#ifdef __clang__
#define NTT_ALLOW_UNINITIALIZED_BEGIN NTT_PRAGMA(GCC diagnostic push)
#else
#define NTT_ALLOW_UNINITIALIZED_BEGIN                  \
  NTT_PRAGMA(GCC diagnostic push)                      \
  NTT_PRAGMA(GCC diagnostic ignored "-Wuninitialized") \
  NTT_PRAGMA(GCC diagnostic ignored "-Wmaybe-uninitialized")
#endif
#define NTT_WARNINGS_END NTT_PRAGMA(GCC diagnostic pop)

#if defined(__NO_INLINE__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define NTT_NO_FORCED_INLINING
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || \
    __has_feature(undefined_behavior_sanitizer) || __has_feature(memory_sanitizer)
#define NTT_NO_FORCED_INLINING
#endif
#endif

// A kernel is inlined whole into its NTT_ENTRY function, and so takes on that function's instruction set.
// clang's `flatten` goes one level deep, so there NTT_KERNEL_BEGIN and NTT_KERNEL_END mark the rest.
// Unoptimised and sanitised builds force nothing: their frames would be huge.
#if defined(NTT_NO_FORCED_INLINING)
#define NTT_ENTRY [[gnu::noinline]]
#elif defined(__clang__)
#define NTT_ENTRY [[gnu::noinline, gnu::flatten]]
#else
#define NTT_ENTRY [[gnu::noinline, gnu::noclone, gnu::flatten]]
#endif

// g++ optimises a flattened function once, and then copies the result. That saves compile time for a step
// that is used often, if it has its callees' instruction set.
#if defined(__clang__) || defined(NTT_NO_FORCED_INLINING)
#define NTT_FLATTEN
#else
#define NTT_FLATTEN_EARLY
#define NTT_FLATTEN [[gnu::flatten]]
#endif

#if defined(__clang__) && !defined(NTT_NO_FORCED_INLINING)
#define NTT_KERNEL_BEGIN _Pragma("clang attribute push(__attribute__((always_inline)), apply_to = function)")
#define NTT_KERNEL_END _Pragma("clang attribute pop")
#else
#define NTT_KERNEL_BEGIN
#define NTT_KERNEL_END
#endif

// These functions are always inlined. They leave no symbol, and so need no build tag.
namespace NTT_NAMESPACE::detail {

#ifdef __SIZEOF_INT128__
#define NTT_HAS_INT128 1
__extension__ using NativeInt128 = __int128;
__extension__ using NativeUnsigned128 = unsigned __int128;
#endif

/// Count numbers, on which the operators work element by element.
template <class T, std::size_t Count>
using Vector [[gnu::vector_size(sizeof(T) * Count)]] = T;

/// Returns x, of which the optimiser then knows nothing: it cannot turn a mask back into a branch.
template <class T>
NTT_ALWAYS_INLINE inline T opaque(T x) noexcept {
  asm("" : "+r"(x));
  return x;
}

/// The compiler neither merges nor interleaves the statements on its two sides.
NTT_ALWAYS_INLINE inline void statement_barrier() noexcept { asm volatile(""); }

/// The compiler must take it that this memory is read here, and so keep every store to it.
NTT_ALWAYS_INLINE inline void keep_stores(const void* memory) noexcept {
  asm volatile("" : : "r"(memory) : "memory");
}

/// memcpy and memset, which stay built in under -ffreestanding and -fno-builtin.
NTT_ALWAYS_INLINE inline void copy_memory(void* to, const void* from, std::size_t bytes) noexcept {
  __builtin_memcpy(to, from, bytes);
}
NTT_ALWAYS_INLINE inline void fill_memory(void* memory, unsigned char value, std::size_t bytes) noexcept {
  __builtin_memset(memory, value, bytes);
}

NTT_ALWAYS_INLINE constexpr std::uint32_t swap_bytes(std::uint32_t x) noexcept {
  return __builtin_bswap32(x);
}

/// A place that threads share. Loads acquire, and stores release.
template <class T>
NTT_ALWAYS_INLINE inline T load_atomically(const T& place) noexcept {
  return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
}
template <class T>
NTT_ALWAYS_INLINE inline void store_atomically(T& place, T value) noexcept {
  __atomic_store_n(&place, value, __ATOMIC_RELEASE);
}

/// Puts `value` in `place` if that is null, and returns whether it was.
template <class T>
NTT_ALWAYS_INLINE inline bool claim_atomically(T*& place, T* value) noexcept {
  T* none = nullptr;
  return __atomic_compare_exchange_n(&place, &none, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

/// Puts `value` in `place` and returns what was there, in one step that both acquires and releases.
template <class T>
NTT_ALWAYS_INLINE inline T* exchange_atomically(T*& place, decltype(+place) value) noexcept {
  return __atomic_exchange_n(&place, value, __ATOMIC_ACQ_REL);
}

}  // namespace NTT_NAMESPACE::detail
