// The default plan of a ring against other combinations of options. It should be within 5% of each.
// A combination is left out where it cannot work, or where it is the default's own plan.
#pragma once

#include <tuple>

#include "work.hpp"

namespace bench {

/// Naming the back end spares compiling a second, portable copy of every kernel.
using Best = std::conditional_t<ntt::detail::Avx2Arch::built, ntt::arch::Avx2, ntt::arch::Scalar>;

constexpr bool same_plan(const ntt::detail::Plan& a, const ntt::detail::Plan& b) {
  const auto key = [](const ntt::detail::Plan& plan) {
    return std::tuple(plan.method, plan.vec.word, ntt::detail::summarize(plan).reducer, plan.factors,
                      plan.primes.count, plan.left.twisted, plan.inverse.twisted, plan.toom.leaves());
  };
  return key(a) == key(b);
}

/// A product whose right operand has this Bound, in the ring with these Fixed options.
template <std::uint64_t Bound, std::uint64_t Q, std::size_t N, class... Fixed>
struct Rivals {
  template <class... Options>
  using With = UnwipedRing<Q, N, Fixed..., Options...>;
  template <class S>
  static constexpr const ntt::detail::Plan& plan_in =
      S::template product_plan<typename S::Baseline, ntt::detail::ProductSpec{.right = {Bound}}>;
  static constexpr const ntt::detail::Plan& chosen = plan_in<ntt::detail::EngineOf<With<>>>;

  std::string ring;

  template <class... Options>
  void against(const std::string& rival) const {
    if constexpr (ntt::supported<Q, N, Fixed..., Options...>) {
      if constexpr (!same_plan(chosen, plan_in<ntt::detail::EngineOf<With<Options...>>>)) {
        compare("default/" + ring + "/" + rival, {"default", product<With<>, Bound>},
                {rival, product<With<Options...>, Bound>}, {1.05});
      }
    }
  }
};

}  // namespace bench
