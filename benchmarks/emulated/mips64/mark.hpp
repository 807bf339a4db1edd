// A program runs each piece of work once between two calls of `mark`, and prints its name as two cells with a
// tab between. `run` counts the instructions between the marks in QEMU's trace. Given an argument, a program
// also makes the checks that are too long to trace.
#pragma once

extern "C" {
[[gnu::noinline]] static void mark() { asm volatile("" : : : "memory"); }
}
