// What kernels in doubles do to MXCSR, the caller's floating-point mode and flags. A write to it is a leak
// that is neither a branch nor an address, so no probe would see it.
#include <cstdlib>
#include <new>
#include <vector>

#include "support/catch.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>

namespace {

int writes = 0;

void set_mode(unsigned mode) { _mm_setcsr(mode); }

}  // namespace

// Counts the library's writes. No other file of this program may include the library.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
#define __builtin_ia32_ldmxcsr(mode) (++writes, set_mode(mode))
#define NTT_NO_AVX512  // IFMA would take the place of doubles
#include <ntt/ntt.hpp>

namespace {

using R = ntt::Ring<562949953417729, 1024>;
using Poly = ntt::Poly<R>;

constexpr unsigned default_mode = _MM_MASK_MASK;
constexpr unsigned inexact = _MM_EXCEPT_INEXACT;
constexpr unsigned flush_to_zero = 0x8040;  // as -ffast-math sets it
constexpr unsigned upward_with_traps =
    _MM_ROUND_UP | (_MM_MASK_MASK & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO));
constexpr unsigned trap_on_inexact = _MM_MASK_MASK & ~_MM_MASK_INEXACT;

/// This many allocations succeed, and the next fails. Negative for no limit.
int allocations_left = -1;

void* allocate(std::size_t bytes, std::size_t alignment) {
  if (allocations_left >= 0 && allocations_left-- == 0) throw std::bad_alloc();
  void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

struct Outcome {
  unsigned mode;
  int writes;
  bool out_of_memory;
};

/// What `work` leaves, when it starts in `mode`.
Outcome run_in(unsigned mode, const auto& work) {
  Outcome outcome{};
  writes = 0;
  set_mode(mode);
  try {
    work();
  } catch (const std::bad_alloc&) {
    outcome.out_of_memory = true;
  }
  outcome.mode = _mm_getcsr();
  outcome.writes = writes;
  set_mode(default_mode);
  allocations_left = -1;
  return outcome;
}

bool runs_in_doubles() {
  if (ntt::backend<R>() == "avx2") return true;
  support::skip("this processor lacks AVX2, so no kernel runs in doubles");
  return false;
}

Poly all(int value) {
  return Poly::generate([value](std::size_t) { return value; });
}

/// The top coefficient of all(x) * all(y) is n x y.
bool is_product(const Poly& c, std::uint64_t xy) { return c[R::degree - 1] == R::degree * xy; }

}  // namespace

void* operator new(std::size_t bytes) { return allocate(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { operator delete(memory); }

TEST_CASE("In the default mode MXCSR is never written, and its flags tell nothing of the operands") {
  if (!runs_in_doubles()) return;
  const unsigned mode = GENERATE(+default_mode, default_mode | inexact, default_mode | flush_to_zero);
  const int value = GENERATE(0, 12345);
  CAPTURE(mode, value);
  const Poly a = all(value);
  Poly c;
  const Outcome outcome = run_in(mode, [&] { c = a * a; });
  CHECK(outcome.writes == 0);
  CHECK(outcome.mode == (mode | inexact));
  CHECK(is_product(c, static_cast<std::uint64_t>(value * value)));
}

TEST_CASE("A caller in another mode gets the right product, and all of MXCSR back") {
  if (!runs_in_doubles()) return;
  const unsigned mode = GENERATE(+upward_with_traps, +trap_on_inexact, default_mode | _MM_ROUND_TOWARD_ZERO);
  CAPTURE(mode);
  const Poly a = all(-12345);
  const Poly expected = a * a;
  Poly c;
  const Outcome outcome = run_in(mode, [&] { c = a * a; });
  CHECK(outcome.writes >= 2);
  CHECK(outcome.mode == mode);
  CHECK(c == expected);
}

TEST_CASE("The caller's mode comes back when an exception leaves a kernel") {
  unsigned inside = 0;
  const Outcome outcome = run_in(upward_with_traps, [&] {
    const ntt::detail::NearestRounding rounding;
    inside = _mm_getcsr();
    throw std::bad_alloc();
  });
  CHECK(inside == (default_mode | inexact));
  CHECK(outcome.mode == upward_with_traps);
}

TEST_CASE("The caller's mode comes back when a long dot runs out of memory") {
  if (!runs_in_doubles()) return;
  constexpr std::size_t terms = 256;
  const std::vector<std::array<Poly, terms>> operand(1);  // too large for the stack
  int failures = 0;
  for (;; ++failures) {
    const Outcome outcome = run_in(upward_with_traps, [&] {
      allocations_left = failures;
      static_cast<void>(ntt::dot(operand[0], operand[0]));
    });
    CHECK(outcome.mode == upward_with_traps);
    if (!outcome.out_of_memory) break;
  }
  CHECK(failures > 0);
}
#else
TEST_CASE("MXCSR") { support::skip("only x86-64 has kernels in doubles"); }
#endif
