#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>

int main() {
  std::vector x{0, 1};
  ntt::DynamicRing(17, 2).multiply(x, x, x);
  return x == std::vector{16, 0} && ntt::convolve(x, x, 7) == std::vector{4, 0, 0} ? 0 : 1;
}
