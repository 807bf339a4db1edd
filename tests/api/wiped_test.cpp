// With the option Wiped a call leaves nothing of a secret behind. Each runs twice, on two secrets, with a
// stack and a heap of its own. Any byte of them that then differs is a trace.
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>
#include <ntt/ntt.hpp>
#include <span>
#include <vector>

#include "support/catch.hpp"
#include "support/inputs.hpp"

namespace {

using ntt::Poly, ntt::Ring, ntt::Wiped;
using Bytes = std::vector<unsigned char>;

alignas(64) std::array<unsigned char, 1 << 20> stack;
alignas(64) std::array<unsigned char, 16 << 20> heap;
std::size_t heap_used = 0;
bool in_call = false;

/// These are the caller's to clear.
std::array<std::int32_t, 1 << 14> secret;
std::array<std::int32_t, 1 << 14> output;

template <class R>
auto secret_numbers(std::size_t first = 0) {
  return std::span(secret).subspan(first, R::degree);
}

template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

struct Traces {
  std::size_t on_stack = 0;
  std::size_t on_heap = 0;
};

std::size_t differences(const Bytes& a, const Bytes& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) count += a[i] != b.at(i) ? 1U : 0U;
  return count;
}

Traces traces_of(void (*work)()) {
  static ucontext_t caller;
  static ucontext_t callee;
  getcontext(&callee);
  Bytes stacks[3];
  Bytes heaps[3];
  std::size_t lasting = 0;
  // The first run builds the tables and the scratch that last.
  for (std::size_t run = 0; run < 3; ++run) {
    support::Random random(run);
    for (auto& x : secret) x = static_cast<std::int32_t>(random.next());
    stack.fill(0);
    if (run > 0) {
      std::fill(heap.data() + lasting, heap.data() + heap_used, 0);
      heap_used = lasting;
    }
    callee.uc_stack = {stack.data(), 0, stack.size()};
    callee.uc_link = &caller;
    makecontext(&callee, work, 0);
    in_call = true;
    swapcontext(&caller, &callee);
    in_call = false;
    if (run == 0) lasting = heap_used;
    stacks[run].assign(stack.begin(), stack.end());
    heaps[run].assign(heap.data(), heap.data() + heap_used);
  }
  return {differences(stacks[1], stacks[2]), differences(heaps[1], heaps[2])};
}

void check_no_trace(const char* name, void (*work)()) {
  INFO(name);
  const Traces traces = traces_of(work);
  CHECK(traces.on_stack == 0);
  CHECK(traces.on_heap == 0);
}

template <class R>
void product() {
  const auto a = Poly<R>::from(secret_numbers<R>());
  const auto s = ntt::Small<R, 2>::clamp(secret_numbers<R>(1));
  keep(a * s - a * 3);
}

template <class R>
void spectra() {
  const auto a = ntt::forward(Poly<R>::from(secret_numbers<R>()));
  ntt::Sum<R> sum;
  sum.add(a * a, a);
  keep(sum.poly());
  keep(ntt::inverse(a + sum.spectrum()));
}

template <class R>
void coefficients() {
  const auto a = Poly<R>::generate([](std::size_t i) { return secret[i]; });
  keep(ntt::shift(a, 3) + ntt::automorphism(a, 5));
  keep(ntt::automorphism(ntt::forward(a), 5));
}

template <class R>
void buffers() {
  const auto out = std::span(output).first(R::degree);
  ntt::multiply<R>(out, secret_numbers<R>(), secret_numbers<R>(1));
  ntt::forward<R>(out);
  ntt::multiply_add_values<R>(out, out, secret_numbers<R>());
  ntt::inverse<R>(ntt::centered(out));
}

template <class R>
void reciprocal() {
  keep(ntt::reciprocal(Poly<R>::from(secret_numbers<R>())));
}

}  // namespace

// In a call, memory comes from `heap`, and stays as it was when it was freed.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t /*alignment*/) {
  const std::size_t padded = size / 64 * 64 + 64;
  if (!in_call) return std::aligned_alloc(64, padded);
  if (heap_used + padded > heap.size()) std::abort();
  return &heap[std::exchange(heap_used, heap_used + padded)];
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  if (!ntt::detail::overlap(memory, 1, heap.data(), heap.size())) std::free(memory);
}

TEST_CASE("without Wiped, a product leaves traces") {
  const Traces traces = traces_of(product<Ring<786433, 8192, ntt::arch::Scalar>>);
  CHECK(traces.on_heap > 8192);
  CHECK(traces_of(product<Ring<17, 64, ntt::arch::Scalar>>).on_stack > 64);
}

TEST_CASE("with Wiped, calls in a ring with a transform leave no trace") {
  using R = Ring<3329, 256, Wiped>;
  check_no_trace("product", product<R>);
  check_no_trace("spectra", spectra<R>);
  check_no_trace("coefficients", coefficients<R>);
  check_no_trace("buffers", buffers<R>);
}

TEST_CASE("with Wiped, values on the heap leave no trace") {
  using R = Ring<786433, 8192, Wiped, ntt::arch::Scalar>;
  check_no_trace("product", product<R>);
  check_no_trace("spectra", spectra<R>);
}

TEST_CASE("with Wiped, lifts, Toom and reciprocals leave no trace") {
  check_no_trace("lift", spectra<Ring<8192, 64, Wiped, ntt::method::Ntt, ntt::arch::Scalar>>);
  check_no_trace("Toom", product<Ring<2048, 61, Wiped, ntt::method::Toom>>);
  check_no_trace("trinomial", product<Ring<4591, 23, ntt::Trinomial<1, -1, -1>, Wiped, ntt::arch::Scalar>>);
  check_no_trace("reciprocal", reciprocal<Ring<4591, 761, ntt::Trinomial<1, -1, -1>, Wiped>>);
}
