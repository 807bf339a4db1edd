// Times single products, on operands that are fixed or drawn afresh.
#pragma once

#include <cfenv>
#include <chrono>
#include <ntt/ntt.hpp>

#include "statistics.hpp"
#include "support/inputs.hpp"

namespace timing {

/// How the caller leaves the floating-point flag `inexact` before each product.
enum class Inexact { set, clear };

inline void prepare(Inexact flag) {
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

}  // namespace timing
