// Built with -fno-exceptions and NDEBUG. Bad input must reach the user's NTT_FAIL, or by default abort,
// with nothing written.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

namespace {

int output[4] = {9, 9, 9, 9};

[[noreturn]] void finish(bool right) {
  std::_Exit(right && output[0] == 9 && output[1] == 9 && output[2] == 9 && output[3] == 9 ? 0 : 1);
}

}  // namespace

#ifdef OWN_HANDLER
#define NTT_FAIL(message) finish(std::strchr(message, '3') != nullptr && std::strchr(message, '4') != nullptr)
#endif
#include <ntt/ntt.hpp>

int main() {
#ifndef OWN_HANDLER
  std::signal(SIGABRT, [](int) { finish(true); });
#endif
  const int input[4] = {1, 2, 3, 4};
  ntt::multiply<ntt::Ring<17, 4, ntt::arch::Scalar>>(output, input, std::span<const int>(input, 3));
  std::puts("a wrong length went unnoticed");
  return 1;
}
