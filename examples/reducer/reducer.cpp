// Checks the reducer of solinas.hpp, and shows its plan and its time beside the default's.
//   c++ -std=c++20 -O2 -I include examples/reducer/reducer.cpp -lfmt
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <ntt/format.hpp>
#include <ntt/ntt.hpp>
#include <random>

#include "solinas.hpp"

using Default = ntt::Ring<Solinas::modulus, 256>;
using Own = ntt::Ring<Solinas::modulus, 256, ntt::reduce::Custom<Solinas>>;

// Prints the plan, and the time of the fastest of many short batches. Returns a product.
template <class R>
ntt::Poly<R> show() {
  using namespace std::chrono;
  std::mt19937_64 random(1);
  const auto a = ntt::Poly<R>::generate([&](std::size_t) { return random(); });
  const auto b = ntt::Poly<R>::generate([&](std::size_t) { return random(); });

  constexpr int batch = 20;
  ntt::Poly<R> c = a;
  steady_clock::duration best = hours(1);
  for (int round = 0; round < 500; ++round) {
    const auto start = steady_clock::now();
    for (int i = 0; i < batch; ++i) c *= b;
    best = std::min(best, steady_clock::now() - start);
  }
  std::cout << fmt::format("{}\n{:.0f} ns a product, on the {} back end\n\n", ntt::plan<R>,
                           duration<double, std::nano>(best).count() / batch, ntt::backend<R>());
  return c;
}

int main() {
  if (const auto counterexample = ntt::check_reducer<Own>()) {
    std::cerr << "reducer: " << *counterexample << '\n';
    return 1;
  }
  const auto usual = show<Default>();
  const bool same = std::ranges::equal(show<Own>().coefficients(), usual.coefficients());
  std::cout << (same ? "The products agree.\n" : "The products DIFFER.\n");
  return same && std::cout.flush() ? 0 : 1;
}
