// How the time per n lg n of a product grows from n = 2^12 to 2^24. It should stay under 2 times.
#include <ntt/dynamic.hpp>
#include <vector>

#include "work.hpp"

namespace bench {
namespace {

template <class T>
Side dynamic_product(std::uint64_t bits, int log_n) {
  const std::size_t n = std::size_t{1} << log_n;
  const auto prepare = [=] {
    const ntt::DynamicRing ring(ntt::find_prime(bits, 1 << 24), n, {.wiped = false});
    const Problem problem({ring.modulus(), n});
    const std::vector<T> a(problem.matrix.begin(), problem.matrix.end());
    const std::vector<T> b(problem.vector.begin(), problem.vector.end());
    std::vector<T> out(n);
    ring.multiply(out, a, b);
    problem.check(out.data());
    return repeat([=]() mutable { ring.multiply(out, a, b); });
  };
  return {"DynamicRing, " + std::to_string(bits) + " bits, n = 2^" + std::to_string(log_n), prepare,
          static_cast<double>(n) * log_n};
}

template <std::uint64_t Bits, int LogN>
Side static_product() {
  constexpr std::size_t n = std::size_t{1} << LogN;
  return {"Ring, " + std::to_string(Bits) + " bits, n = 2^" + std::to_string(LogN),
          product<UnwipedRing<ntt::find_prime(Bits, 1 << 20), n>>, double{n} * LogN};
}

template <class T, std::uint64_t Bits>
void add_rows() {
  const std::string bits = std::to_string(Bits) + "bit/";
  for (int log_n = 14; log_n <= 24; log_n += 2) {
    compare("scaling/dynamic/" + bits + std::to_string(log_n), dynamic_product<T>(Bits, log_n),
            dynamic_product<T>(Bits, 12), {2.0});
  }
  compare("scaling/static/" + bits + "20", static_product<Bits, 20>(), static_product<Bits, 12>(), {2.0});
}

const Rows rows([] {
  add_rows<std::uint32_t, 29>();  // no prime of 30 bits has the roots
  add_rows<std::uint64_t, 50>();
  add_rows<std::uint64_t, 60>();
});

}  // namespace
}  // namespace bench
