#include "api/traces.hpp"

#include <ucontext.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <ntt/support/memory.hpp>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/inputs.hpp"

namespace {

using Bytes = std::vector<unsigned char>;

alignas(64) std::array<unsigned char, 1 << 20> stack;
alignas(64) std::array<unsigned char, 64 << 20> heap;
std::size_t heap_used = 0;
bool in_call = false;

std::size_t differences(const Bytes& a, const Bytes& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) count += a[i] != b.at(i) ? 1U : 0U;
  return count;
}

}  // namespace

namespace traces {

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

}  // namespace traces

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
