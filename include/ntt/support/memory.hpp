// Taking memory from the heap, clearing it, and giving it back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

inline constexpr std::size_t cache_line = 64;

/// Memory up to this size sits in place: in a value, or on the stack.
inline constexpr std::size_t largest_value_in_place = 16384;
inline constexpr std::size_t largest_scratch_in_place = 32768;

/// No more than a vector needs, and only where there may be vectors.
template <class T>
constexpr std::size_t alignment_for(std::size_t count, std::size_t most) {
  if (count * sizeof(T) < most) return alignof(T);
  return sizeof(void*) == 8 ? most : 8;
}

template <class T>
T* allocate(std::size_t count) {
  return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line}));
}

/// Null where there is no memory.
template <class T>
T* try_allocate(std::size_t count) noexcept {
  return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line}, std::nothrow));
}

inline void release(void* memory) noexcept { ::operator delete(memory, std::align_val_t{cache_line}); }

/// A large size is hidden, so that the C library does it: it beats the string instruction that a compiler
/// would put here.
inline void zero_memory(void* memory, std::size_t bytes) noexcept {
  fill_memory(memory, 0, bytes <= 2 * cache_line ? bytes : opaque(bytes));
}

/// The same for a copy.
inline void copy_array(void* to, const void* from, std::size_t bytes) noexcept {
  copy_memory(to, from, bytes <= 2 * cache_line ? bytes : opaque(bytes));
}

template <class T>
T* allocate_zeroes(std::size_t count) {
  T* const items = allocate<T>(count);
  zero_memory(items, count * sizeof(T));
  return items;
}

/// Zeroes that the compiler must write, though nothing reads them.
inline void wipe_memory(void* memory, std::size_t bytes) noexcept {
  zero_memory(memory, bytes);
  keep_stores(memory);
}

/// Whether two stretches of memory share a byte.
inline bool overlap(const void* a, std::size_t a_bytes, const void* b, std::size_t b_bytes) noexcept {
  const auto x = reinterpret_cast<std::uintptr_t>(a);
  const auto y = reinterpret_cast<std::uintptr_t>(b);
  return x < y + b_bytes && y < x + a_bytes;
}

/// The same, unless they are one stretch. Work that goes item by item is safe in place, but not here.
inline bool overlap_partly(const void* a, std::size_t a_bytes, const void* b, std::size_t b_bytes) noexcept {
  return overlap(a, a_bytes, b, b_bytes) && (a != b || a_bytes != b_bytes);
}

NTT_DETAIL_END
