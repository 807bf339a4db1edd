// Prints a line for each of a protocol's steps on the Cortex-M4: its instructions, those of them in the ring,
// and its stack.
#include <cstdio>

#include "../board.hpp"
#include "cheap_random.hpp"
#include "protocols.hpp"

namespace {

using Protocol = kem::protocols::PROTOCOL;

/// Under QEMU's `-icount shift=0`, SysTick counts down once in 40 instructions. Its 24 bits last for 671
/// million.
std::int64_t instructions() {
  auto* const systick = reinterpret_cast<volatile std::uint32_t*>(0xe000e010);
  constexpr std::uint32_t top = 0xffffff, on_the_processor_clock = 5;
  if (systick[0] % 2 == 0) {
    systick[1] = top;
    systick[2] = 0;
    systick[0] = on_the_processor_clock;
  }
  return 40 * std::int64_t{(0 - systick[2]) & top};
}

kem::CheapRandom cheap;
kem::KeyPair alice;
kem::Encapsulation bob;
kem::Bytes secret;

void measure(void (*step)()) {
  step();  // builds the tables that a protocol keeps
  kem::RingClock ring{instructions};
  kem::ring_clock = &ring;
  const std::int64_t start = instructions();
  step();
  const std::int64_t whole = instructions() - start;
  kem::ring_clock = nullptr;
  std::printf("%ld %ld %lu\n", static_cast<long>(whole), static_cast<long>(ring.elapsed),
              static_cast<unsigned long>(board::stack_used_by(step)));
}

}  // namespace

int main() {
  measure([] { alice = Protocol::generate(cheap); });
  measure([] { bob = Protocol::encapsulate(alice.public_key, cheap); });
  measure([] { secret = Protocol::decapsulate(alice.secret_key, bob.ciphertext); });
  return std::fflush(stdout) == 0 && secret == bob.shared_secret ? 0 : 1;
}
