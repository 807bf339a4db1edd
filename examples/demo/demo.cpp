// Multiplies two polynomials in the rings of ML-KEM, ML-DSA and NewHope.
//   c++ -std=c++20 -O2 -I include examples/demo/demo.cpp -lfmt
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <ntt/format.hpp>
#include <ntt/ntt.hpp>
#include <random>

// The product by its definition, with x^n = -1. The sums fit 64 bits in these rings.
template <class R>
ntt::Poly<R> schoolbook(const ntt::Poly<R>& a, const ntt::Poly<R>& b) {
  return ntt::Poly<R>::generate([&](std::size_t k) {
    std::int64_t sum = 0;
    for (std::size_t i = 0; i <= k; ++i) sum += a.centered(i) * b.centered(k - i);
    for (std::size_t i = k + 1; i < R::degree; ++i) sum -= a.centered(i) * b.centered(R::degree + k - i);
    return sum;
  });
}

// The fastest of many short batches, which other load on the machine hardly disturbs.
double nanoseconds(auto work) {
  using namespace std::chrono;
  constexpr int batch = 20;
  steady_clock::duration best = hours(1);
  for (const auto end = steady_clock::now() + milliseconds(50); steady_clock::now() < end;) {
    const auto start = steady_clock::now();
    for (int i = 0; i < batch; ++i) work();
    best = std::min(best, steady_clock::now() - start);
  }
  return duration<double, std::nano>(best).count() / batch;
}

template <class R>
bool demonstrate(const char* name) {
  std::mt19937_64 random(1);
  const auto a = ntt::Poly<R>::generate([&](std::size_t) { return random(); });  // reduced mod q
  const auto b = ntt::Poly<R>::generate([&](std::size_t) { return random(); });

  ntt::Poly<R> c = a * b;

  const bool right = c == schoolbook(a, b);
  std::cout << fmt::format("{}: Z_{}[x]/(x^{} + 1)\n{}\n", name, R::modulus, R::degree, ntt::plan<R>);
  std::cout << fmt::format("a * b = {} + {} x + {} x^2 + ..., which {} schoolbook\n", c[0], c[1], c[2],
                           right ? "equals" : "DIFFERS FROM");
  std::cout << fmt::format("{:.0f} ns a product, on the {} back end\n\n", nanoseconds([&] { c *= b; }),
                           ntt::backend<R>());
  [[maybe_unused]] const volatile auto used = c[0];  // or the optimiser may drop the timed products
  return right;
}

int main() {
  bool right = demonstrate<ntt::Ring<3329, 256>>("ML-KEM");
  right &= demonstrate<ntt::Ring<8380417, 256>>("ML-DSA");
  right &= demonstrate<ntt::Ring<12289, 1024>>("NewHope");
  if (!std::cout.flush()) {
    std::cerr << "demo: the output could not be written\n";
    return 1;
  }
  return right ? 0 : 1;
}
