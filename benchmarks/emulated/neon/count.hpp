// Calls `mark` around each piece of work, and prints its name. `run` counts the instructions in between.
#pragma once

#include <cstdio>

extern "C" {
[[gnu::noinline]] static void mark() { asm volatile("" : : : "memory"); }
}

template <class Work>
[[gnu::noinline]] auto counted(const char* name, Work work) {
  std::puts(name);
  mark();
  auto result = work();
  asm volatile("" : : "r"(&result) : "memory");
  mark();
  return result;
}
