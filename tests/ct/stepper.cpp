// While the trap flag is set, the processor raises SIGTRAP after each instruction. So no debugger is needed.
#include "stepper.hpp"

#include <cpuid.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace {

constexpr greg_t trap_flag = 0x100;

/// One entry of the log. steps.py has the same layout.
struct Step {
  greg_t general[REG_RIP + 1];  ///< in the order of <sys/ucontext.h>
  std::uint64_t masks[8];       ///< k0 to k7
};

constexpr std::size_t capacity = 256;
Step pending[capacity];
std::size_t pending_count = 0;
int log_file = -1;
volatile std::sig_atomic_t stepping = 0;

// The kernel saves the vector state as XSAVE does. The masks are one of its components.
constexpr unsigned xsave_leaf = 0xd;
constexpr unsigned mask_component = 5;
constexpr std::size_t components_in_use_offset = 512;
unsigned masks_offset = 0;

void read_masks(Step& step, const char* saved) {
  std::uint64_t in_use = 0;
  std::memcpy(&in_use, saved + components_in_use_offset, sizeof in_use);
  if ((in_use >> mask_component & 1) != 0) {
    std::memcpy(step.masks, saved + masks_offset, sizeof step.masks);
  } else {
    std::memset(step.masks, 0, sizeof step.masks);
  }
}

void flush() {
  const std::size_t size = pending_count * sizeof(Step);
  if (write(log_file, pending, size) != static_cast<ssize_t>(size)) std::abort();
  pending_count = 0;
}

void on_trap(int, siginfo_t*, void* context) {
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  if (stepping == 0) {
    machine.gregs[REG_EFL] &= ~trap_flag;
    flush();
    return;
  }
  machine.gregs[REG_EFL] |= trap_flag;
  Step& step = pending[pending_count++];
  std::memcpy(step.general, machine.gregs, sizeof step.general);
  read_masks(step, reinterpret_cast<const char*>(machine.fpregs));
  if (pending_count == capacity) flush();
}

void prepare() {
  const char* descriptor = std::getenv("CT_STEP_LOG");
  if (descriptor == nullptr) std::abort();
  log_file = std::atoi(descriptor);

  unsigned unused = 0;
  __get_cpuid_count(xsave_leaf, mask_component, &unused, &masks_offset, &unused, &unused);

  struct sigaction action = {};
  action.sa_sigaction = on_trap;
  action.sa_flags = SA_SIGINFO;
  if (sigaction(SIGTRAP, &action, nullptr) != 0) std::abort();
}

}  // namespace

void ct::start_stepping() {
  if (log_file < 0) prepare();
  stepping = 1;
  asm volatile("int3" : : : "memory");
}

void ct::stop_stepping() { stepping = 0; }
