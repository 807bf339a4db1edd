// One of several files of a program, each built with other flags. With WITH_MAIN it is the one that runs.
#include <cstdio>
#include <ntt/ntt.hpp>
#include <span>

namespace {

/// Returns the last coefficient of a square. It is an error unless `size` is 16.
[[gnu::used]] int square(std::size_t size) {
  using R = ntt::Ring<97, 16>;
  const int input[16] = {1, 0, 0, 0, 0, 0, 0, 2, 3};
  int output[16] = {};
  ntt::multiply<R>(output, input, std::span<const int>(input, size));
  const auto a = ntt::Poly<R>::from(input);
  return ntt::Poly<R>(a * a) == ntt::Poly<R>::from(output) ? output[15] : -1;
}

}  // namespace

#ifdef WITH_MAIN
int main() {
  if (square(16) != 12) return 1;
  try {
    square(15);
  } catch (const ntt::Error& error) {
    std::printf("caught: %s\n", error.what());
    return 0;
  }
  return 1;
}
#endif
