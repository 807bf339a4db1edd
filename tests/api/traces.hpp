// Finds what a call leaves of a secret. It runs twice, on two secrets, with a stack and a heap of its own.
// Any byte of them that then differs is a trace.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace traces {

/// These are the caller's to clear.
inline std::array<std::int32_t, 1 << 14> secret;
inline std::array<std::int32_t, 1 << 14> output;

template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

struct Traces {
  std::size_t on_stack = 0;
  std::size_t on_heap = 0;
};

Traces traces_of(void (*work)());
void check_no_trace(const char* name, void (*work)());

}  // namespace traces
