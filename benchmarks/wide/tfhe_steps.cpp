// tfhe-ntt's side of the steps. Its product works in place, and its inverse leaves a factor n.
#include "steps.hpp"
#include "tfhe_plan.hpp"

namespace bench::wide {
namespace {

template <class Word>
Calls<Word> calls_of(const auto& plan, std::size_t n) {
  using Span = std::span<Word>;
  return {[=](Span a) { plan.forward(a.data()); },
          [=](Span a) { plan.inverse(a.data()); },
          [=](Span, Span a, Span b) {
            plan.forward(a.data());
            plan.forward(b.data());
            plan.multiply_and_normalize(a.data(), b.data());
            plan.inverse(a.data());
            return a;
          },
          [=](Span sum, Span a, Span b) { plan.multiply_add(sum.data(), a.data(), b.data()); },
          n,
          [=](Span a, Span b) { plan.multiply_and_normalize(a.data(), b.data()); }};
}

}  // namespace

bool peer_has_ifma() { return wide_has_ifma(); }

Side tfhe(Step step, std::uint64_t q, std::size_t n) {
  const bool ifma = q >> 32 != 0 && q >> 51 == 0 && peer_has_ifma();
  return {"tfhe-ntt, " + (ifma ? "IFMA" : std::to_string(wide_vector_bits()) + " bits"), [=] {
            return q >> 32 == 0 ? checked(step, q, n, calls_of<std::uint32_t>(TfhePlan32(q, n), n))
                                : checked(step, q, n, calls_of<std::uint64_t>(TfhePlan64(q, n), n));
          }};
}

}  // namespace bench::wide
