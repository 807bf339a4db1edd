// Runs each probe on several secrets, and prints a line for it: its name, and then what went wrong.
// With CT_MEMCHECK it tells Valgrind what is secret. Otherwise it calls the markers that traces.py cuts at.
// With CT_STEPS it also single-steps from one marker to the other.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "probe.hpp"
#include "stepper.hpp"
#include "support/inputs.hpp"

#ifdef CT_MEMCHECK
#include <valgrind/memcheck.h>
#endif

// Each marker has a body of its own, so that none is merged with another.
static volatile int last_marker;
extern "C" {
[[gnu::noinline]] void ct_begin() { last_marker = 1; }
[[gnu::noinline]] void ct_end() { last_marker = 2; }
[[gnu::noinline]] void ct_yes() { last_marker = 3; }
[[gnu::noinline]] void ct_no() { last_marker = 4; }
}

namespace {

constexpr int kinds_of_secret = 5;  // traces.py knows this number

const ct::Probe* first_probe = nullptr;
ct::Secrets secrets;
std::size_t released = 0;
bool lost_track = false;
std::size_t heap_used = 0;

/// Random, zero, all q - 1, the ends of each type, and random again.
void choose_secrets(int kind) {
  support::Random random(static_cast<std::uint64_t>(kind));
  for (std::size_t i = 0; i < ct::Secrets::size; ++i) {
    const auto bits = static_cast<std::int64_t>(random.next());
    const std::int64_t choices[kinds_of_secret] = {bits, 0, -1, bits < 0 ? INT64_MIN : INT64_MAX, bits};
    const std::int64_t x = choices[kind];
    secrets.any[i] = x;
    secrets.narrow[i] = static_cast<std::int16_t>(x >> 48);
    secrets.ternary[i] = static_cast<std::int8_t>((x >> 63) + (x >> 62 == 1 ? 1 : 0));
  }
}

#ifdef CT_MEMCHECK
void hide_secrets() { VALGRIND_MAKE_MEM_UNDEFINED(&secrets, sizeof secrets); }
void reveal(const void* address, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(address, size); }
unsigned errors() { return VALGRIND_COUNT_ERRORS; }
bool is_secret(const void* address, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    unsigned char undefined = 0;
    static_cast<void>(VALGRIND_GET_VBITS(static_cast<const char*>(address) + i, &undefined, 1));
    if (undefined != 0) return true;
  }
  return false;
}
bool runs(const ct::Probe&) { return true; }
#else
void hide_secrets() {}
void reveal(const void*, std::size_t) {}
unsigned errors() { return 0; }
bool is_secret(const void*, std::size_t) { return true; }
bool runs(const ct::Probe& probe) { return std::strncmp(probe.name, "long_", 5) != 0; }
#endif

void run_between_markers(const ct::Probe& probe) {
#ifdef CT_STEPS
  ct::start_stepping();
#endif
  ct_begin();
  probe.run(secrets);
  ct_end();
#ifdef CT_STEPS
  ct::stop_stepping();
#endif
}

void watch(const ct::Probe& probe) {
  const unsigned errors_before = errors();
  bool wrong_verdicts = false;
  lost_track = false;
  std::size_t heap_kept = heap_used;
  // A first run, outside the markers, does what is done only once.
  for (int kind = -1; kind < kinds_of_secret; ++kind) {
    if (kind == 0) heap_kept = heap_used;
    heap_used = heap_kept;
    choose_secrets(kind < 0 ? 0 : kind);
    hide_secrets();
    released = 0;
    if (kind < 0) {
      probe.run(secrets);
    } else {
      run_between_markers(probe);
    }
    wrong_verdicts |= released != static_cast<std::size_t>(probe.verdicts);
  }
  std::printf("%s%s%s%s\n", probe.name, errors() != errors_before ? " memcheck" : "",
              wrong_verdicts ? " verdicts" : "", lost_track ? " untracked" : "");
}

}  // namespace

#if defined(__linux__) && !defined(CT_MEMCHECK)
// The path through malloc depends on what was freed before. This heap gives every run the same one.
void* operator new(std::size_t size) {
  alignas(64) static char heap[std::size_t{1} << 26];
  char* memory = heap + heap_used;
  heap_used += (size | 63) + 1;
  if (heap_used > sizeof heap) std::abort();
  return memory;
}
void* operator new(std::size_t size, std::align_val_t) { return operator new(size); }
void operator delete(void*) noexcept {}
void operator delete(void*, std::size_t) noexcept {}
void operator delete(void*, std::align_val_t) noexcept {}
void operator delete(void*, std::size_t, std::align_val_t) noexcept {}
#endif

ct::Probe::Probe(const char* title, void (*body)(const Secrets&), int allowed_verdicts)
    : name(title), run(body), verdicts(allowed_verdicts), next(first_probe) {
  first_probe = this;
}

void ct_keep(const void* address, std::size_t size) { lost_track |= !is_secret(address, size); }

void ct_release(const void* address, std::size_t size) {
  reveal(address, size);
  released += size;
  (*static_cast<const bool*>(address) ? ct_yes : ct_no)();
}

#ifdef CT_WITHOUT_AVX2
/// What the compiler's run-time library found out about the processor: its vendor, type, subtype and
/// features.
extern unsigned processor[4] asm("__cpu_model");
#endif

int main() {
#ifdef CT_WITHOUT_AVX2
  // A ring that chooses its back end at run time then takes the portable one.
  __builtin_cpu_init();
  processor[3] = 0;
  asm volatile("" : : : "memory");
  if (__builtin_cpu_supports("avx2") != 0) return 1;
#endif
  for (const ct::Probe* probe = first_probe; probe != nullptr; probe = probe->next) {
    if (runs(*probe)) watch(*probe);
  }
}
