// Moduli that fill a 64-bit word: 2^64, and Goldilocks.
#include <ntt/dynamic.hpp>

#include "ours.hpp"
#include "wrapping.hpp"

namespace bench::wide {
namespace {

constexpr std::uint64_t goldilocks = 18446744069414584321U;

Loop static_wrapping() {
  return checked_wrapping([](auto out, auto a, auto b) {
    ntt::multiply<ntt::WrappingRing<wrapping_degree, ntt::Unwiped>>(out, a, b);
  });
}

Loop dynamic_wrapping() {
  return checked_wrapping([ring = ntt::DynamicRing::wrapping(wrapping_degree, {.wiped = false})](
                              auto out, auto a, auto b) { ring.multiply(out, a, b); });
}

void add_goldilocks(int log_n) {
  const std::size_t n = std::size_t{1} << log_n;
  const auto ours = [n] {
    return checked(Step::forward, goldilocks, n,
                   calls_of<std::uint64_t>(ntt::DynamicRing(goldilocks, n, {.wiped = false})));
  };
  const std::string size = std::to_string(log_n);
  compare("goldilocks/" + size, {"Goldilocks forward, n = 2^" + size, ours},
          tfhe(Step::forward, goldilocks, n), {1.00});
}

const Rows rows([] {
  const Targets targets{peer_has_ifma() ? 0.90 : 0.60};
  compare("wrapping/static", {"WrappingRing, n = 2048, product", static_wrapping}, peer_wrapping(), targets);
  compare("wrapping/dynamic", {"DynamicRing modulo 2^64, n = 2048, product", dynamic_wrapping},
          peer_wrapping(), targets);
  add_goldilocks(16);
  add_goldilocks(20);
});

}  // namespace
}  // namespace bench::wide
