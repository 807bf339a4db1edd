// Start-up code for a Cortex-M4 with a floating-point unit. The value of main becomes QEMU's exit status.
#include <cstdlib>
#include <cstring>

#include "board.hpp"

extern "C" {
using Handler = void (*)();

// From the linker script.
extern char data_start[], data_end[], data_image[], bss_start[], bss_end[], stack_top[];
extern const Handler constructors_start[], constructors_end[];

int program() asm("main");  // C++ may not call main by its name
}

namespace {

enum class Service : std::uint32_t { write_character = 0x03, exit = 0x20 };

void semihost(Service service, const void* argument) {
  asm volatile("mov r0, %0\n\tmov r1, %1\n\tbkpt 0xab"
               :
               : "r"(service), "r"(argument)
               : "r0", "r1", "memory");
}

[[noreturn]] void stop(int status) {
  constexpr int application_exit = 0x20026;
  const int block[] = {application_exit, status};
  for (;;) semihost(Service::exit, block);
}

void fault() {
  board::print("processor fault\n");
  stop(99);
}

}  // namespace

void board::print(const char* text) {
  for (; *text != '\0'; ++text) semihost(Service::write_character, text);
}

void board::print(std::uint32_t number) {
  if (number >= 10) print(number / 10);
  const char digit = static_cast<char>('0' + number % 10);
  semihost(Service::write_character, &digit);
}

std::uint32_t board::stack_used_by(void (*work)()) {
  constexpr std::uint32_t paint = 0xc5c5c5c5;
  std::uint32_t words = 16384;
  volatile std::uint32_t* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top));
  for (std::uint32_t i = 1; i <= words; ++i) *(top - i) = paint;
  work();
  while (words > 0 && *(top - words) == paint) --words;
  return 4 * words;
}

extern "C" {

[[noreturn]] void reset() {
  *reinterpret_cast<volatile std::uint32_t*>(0xe000ed88) = 0xf << 20;  // CPACR: switch the FPU on
  asm volatile("dsb\n\tisb" : : : "memory");
  std::memcpy(data_start, data_image, static_cast<std::size_t>(data_end - data_start));
  std::memset(bss_start, 0, static_cast<std::size_t>(bss_end - bss_start));
  for (const Handler* constructor = constructors_start; constructor != constructors_end; ++constructor) {
    (*constructor)();
  }
  stop(program());
}

/// Where bad input to the library ends. The C library's own would bring in a heap.
void abort() { stop(98); }

/// For programs that use printf.
int _write(int, const char* text, int size) {
  for (int i = 0; i < size; ++i) semihost(Service::write_character, text + i);
  return size;
}

[[gnu::section(".vectors"), gnu::used]] const struct {
  const void* stack;
  Handler handlers[3];
} vectors{stack_top, {reset, fault, fault}};
}
