// Looks for a dependence of running time on the operands, on this processor.
//
// First come the three scenarios of Dai, Whyte and Zhang ("Optimizing polynomial convolution for
// NTRUEncrypt", section 5.4). Then fixed operands are timed against random ones, and compared by Welch's t.
// The exit status is 1 if a product leaks, or if a planted leak goes unseen.
#include <cfenv>
#include <chrono>
#include <cstdio>
#include <ntt/ntt.hpp>
#include <ntt/schemes/ntruencrypt.hpp>
#include <string>

#include "statistics.hpp"
#include "support/inputs.hpp"

namespace {

using timing::Sample;

/// From this on, |t| counts as a leak. Noise can lift one run above it, so the median of several decides.
constexpr double threshold = 4.5;
constexpr std::size_t runs = 5;

/// How the caller leaves the floating-point flag `inexact` before each product.
enum class Inexact { set, clear };

void prepare(Inexact flag) {
  if (flag == Inexact::clear) {
    std::feclearexcept(FE_INEXACT);
  } else {
    // By arithmetic, since feraiseexcept may set only the x87 unit's flag.
    volatile double x = 1;
    x = x / 3;
  }
}

template <class R>
struct Operands {
  ntt::Poly<R> a;
  ntt::Poly<R> b;
};

/// Random where `mask` is all ones, and `fixed` where it is zero. Either way it does the same work, so that
/// preparing an operand leaves the same state in the processor.
template <class R>
ntt::Poly<R> draw(const ntt::Poly<R>& fixed, std::uint64_t mask, support::Random& random) {
  return ntt::Poly<R>::generate([&](std::size_t i) { return (random.next() & mask) | (fixed[i] & ~mask); });
}

/// For each group, whether a and b are drawn afresh.
struct Fresh {
  bool a, b;
};

/// Times single calls, in groups that take turns at random. Operands are prepared a batch ahead.
template <class R, class Work>
std::vector<Sample> measure(const Operands<R>& fixed, std::span<const Fresh> groups, std::size_t count,
                            Work work, Inexact flag = Inexact::set, std::uint64_t seed = 1) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t batch = 50;
  support::Random random(seed);
  std::vector<Operands<R>> operands(batch);
  std::vector<Sample> samples(count / batch * batch);
  for (std::size_t first = 0; first < samples.size(); first += batch) {
    for (std::size_t i = 0; i < batch; ++i) {
      const Fresh fresh = groups[samples[first + i].group = random.below(groups.size())];
      operands[i] = {draw(fixed.a, 0 - std::uint64_t{fresh.a}, random),
                     draw(fixed.b, 0 - std::uint64_t{fresh.b}, random)};
    }
    for (std::size_t i = 0; i < batch; ++i) {
      prepare(flag);
      const auto start = Clock::now();
      const auto result = work(operands[i].a, operands[i].b);
      asm volatile("" : : "r"(&result) : "memory");
      samples[first + i].nanoseconds = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    }
  }
  return samples;
}

template <class R>
Operands<R> random_operands() {
  support::Random random(2);
  return {draw<R>({}, ~std::uint64_t{0}, random), draw<R>({}, ~std::uint64_t{0}, random)};
}

constexpr auto product = [](const auto& a, const auto& b) { return a * b; };

/// A product that first counts the bits of eight coefficients, in a loop.
constexpr auto leaky_product = [](const auto& a, const auto& b) {
  for (const auto coefficient : b.coefficients().first(8)) {
    for (unsigned bits = coefficient; bits != 0; bits >>= 1) asm volatile("" : "+r"(bits));
  }
  return a * b;
};

template <class R>
void scenarios(const char* name) {
  constexpr Fresh groups[] = {{false, false}, {false, true}, {true, true}};
  constexpr const char* titles[] = {"a and b fixed", "a fixed", "neither fixed"};
  const auto moments = timing::fastest<3>(measure(random_operands<R>(), groups, 30000, product), 0.99);
  for (std::size_t i = 0; i < moments.size(); ++i) {
    const double mean = moments[i].mean();
    const double deviation = std::sqrt(moments[i].variance());
    std::printf("| %s, %s | %s | %.0f | %.0f | %.4f | %.4f |\n", name, std::string(ntt::backend<R>()).c_str(),
                titles[i], mean, deviation, deviation / mean, mean / moments[0].mean());
  }
}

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

  std::puts("| a * b | scenario | mean, ns | SD, ns | SD / mean | mean / first |\n|---|---|--:|--:|--:|--:|");
  scenarios<Ntru>("NTRU743");

  std::puts("\n| a * b, against random operands | t for zero | t for a fixed pair | |\n|---|--:|--:|---|");
  bool leaked = leaks<Ntru>("NTRU743", product);
  leaked |= leaks<MlKem>("ML-KEM", product);
  leaked |= leaks<ntt::Ring<3329, 256, ntt::arch::Scalar>>("ML-KEM", product);
  leaked |= leaks<Doubles>("49-bit prime, inexact set", product, Inexact::set);
  leaked |= leaks<Doubles>("49-bit prime, inexact clear", product, Inexact::clear);
  const bool caught = leaks<MlKem>("ML-KEM with a planted leak", leaky_product);
  return caught && !leaked ? 0 : 1;
}
