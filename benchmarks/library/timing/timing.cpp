// Looks for a dependence of running time on the operands, on this processor.
//
// Fixed operands are timed against random ones, and compared by Welch's t.
// The exit status is 1 if a product leaks, or if a planted leak goes unseen.
#include <cstdio>
#include <ntt/ntt.hpp>
#include <ntt/schemes/ntruencrypt.hpp>
#include <string>

#include "measure.hpp"

namespace {

using timing::Fresh, timing::Inexact, timing::measure, timing::Operands, timing::random_operands;

/// From this on, |t| counts as a leak. Noise can lift one run above it, so the median of several decides.
constexpr double threshold = 4.5;
constexpr std::size_t runs = 5;

constexpr auto product = [](const auto& a, const auto& b) { return a * b; };

/// A product that first counts the bits of eight coefficients, in a loop.
constexpr auto leaky_product = [](const auto& a, const auto& b) {
  for (const auto coefficient : b.coefficients().first(8)) {
    for (unsigned bits = coefficient; bits != 0; bits >>= 1) asm volatile("" : "+r"(bits));
  }
  return a * b;
};

/// |t| between these operands and random ones, as the median of the runs.
template <class R, class Work>
double median_t(const Operands<R>& fixed, Work work, Inexact flag) {
  constexpr Fresh groups[] = {{false, false}, {true, true}};
  constexpr std::size_t count = 100000;
  std::array<double, runs> t{};
  for (std::size_t run = 0; run < runs; ++run)
    t[run] = timing::largest_t(measure(fixed, groups, count, work, flag, 10 + run));
  std::ranges::sort(t);
  return t[runs / 2];
}

/// Prints a row of the table, and returns whether it shows a leak.
template <class R, class Work>
bool leaks(const char* name, Work work, Inexact flag = Inexact::set) {
  const double zero = median_t(Operands<R>{}, work, flag);
  const double other = median_t(random_operands<R>(), work, flag);
  const bool seen = std::max(zero, other) >= threshold;
  std::printf("| %s, %s | %.1f | %.1f | %s |\n", name, std::string(ntt::backend<R>()).c_str(), zero, other,
              seen ? "LEAKS" : "no leak seen");
  return seen;
}

}  // namespace

int main(int count, char**) {
  if (count > 1) {
    std::fputs("bench_timing takes no arguments\n", stderr);
    return 2;
  }
  using Ntru = ntt::schemes::NtruEncrypt743::Ring;
  using MlKem = ntt::Ring<3329, 256>;
  using Doubles = ntt::Ring<ntt::find_prime(49, 256), 256>;

  std::puts("| a * b, against random operands | t for zero | t for a fixed pair | |\n|---|--:|--:|---|");
  bool leaked = leaks<Ntru>("NTRU743", product);
  leaked |= leaks<MlKem>("ML-KEM", product);
  leaked |= leaks<ntt::Ring<3329, 256, ntt::arch::Scalar>>("ML-KEM", product);
  leaked |= leaks<Doubles>("49-bit prime, inexact set", product, Inexact::set);
  leaked |= leaks<Doubles>("49-bit prime, inexact clear", product, Inexact::clear);
  const bool caught = leaks<MlKem>("ML-KEM with a planted leak", leaky_product);
  return caught && !leaked ? 0 : 1;
}
