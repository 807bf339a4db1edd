// The three scenarios of Dai, Whyte and Zhang's section 5.4, on their splits. Prints the time of each
// product.
#include <cstdio>
#include <string>

#include "../../library/timing/measure.hpp"

namespace {

template <class... Options>
void print_times() {
  using R = ntt::Ring<2048, 743, ntt::Cyclic, ntt::method::Split<2, 4, 3>, Options...>;
  constexpr timing::Fresh groups[] = {{false, false}, {false, true}, {true, true}};
  constexpr const char* titles[] = {"a and b fixed", "a fixed", "neither fixed"};
  const std::string backend(ntt::backend<R>());
  const auto product = [](const auto& a, const auto& b) { return a * b; };
  for (const timing::Sample& sample : timing::measure(timing::random_operands<R>(), groups, 30000, product))
    std::printf("%s,%s,%.0f\n", backend.c_str(), titles[sample.group], sample.nanoseconds);
}

}  // namespace

int main() {
  std::puts("back end,scenario,nanoseconds");
  print_times<ntt::arch::Scalar>();
  print_times<>();
  return std::fflush(stdout) == 0 ? 0 : 1;
}
