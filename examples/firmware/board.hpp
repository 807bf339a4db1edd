// What start.cpp offers a program. Text and the exit status reach the host by semihosting.
#pragma once

#include <cstddef>
#include <cstdint>

namespace board {

void print(const char* text);
void print(std::uint32_t number);

/// Calls `work`, and returns how many bytes of stack it used, up to 64 KiB.
std::uint32_t stack_used_by(void (*work)());

}  // namespace board
