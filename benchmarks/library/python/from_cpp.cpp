// The C++ side of calls.py: the same library, ring and arrays, with the output made once.
#include <chrono>
#include <ntt/dynamic.hpp>
#include <span>

namespace {

template <class Word>
double seconds_for(const ntt::DynamicRing& ring, void* out, const void* a, const void* b, int count) {
  const auto multiply = [&, n = ring.degree()] {
    ring.multiply(std::span(static_cast<Word*>(out), n), std::span(static_cast<const Word*>(a), n),
                  std::span(static_cast<const Word*>(b), n));
  };
  multiply();  // it builds the tables
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) multiply();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

extern "C" [[gnu::visibility("default")]] double time_products(std::uint64_t q, std::size_t n, void* out,
                                                               const void* a, const void* b, int count) {
  const ntt::DynamicRing ring(q, n);
  return (q >> 32 == 0 ? seconds_for<std::uint32_t> : seconds_for<std::uint64_t>)(ring, out, a, b, count);
}
