#include <memory>

#include "symbols.hpp"
#include "wrapping.hpp"

bench::Side bench::wide::peer_wrapping() {
  return {wide_has_ifma() ? "tfhe-ntt, IFMA" : "tfhe-ntt", [] {
            const std::shared_ptr<void> plan(wide_native64_new(wrapping_degree, wide_has_ifma()),
                                             wide_native64_free);
            require(plan != nullptr, "tfhe-ntt has no plan for this ring");
            return checked_wrapping([plan](auto out, auto a, auto b) {
              wide_native64_product(plan.get(), out.data(), a.data(), b.data());
            });
          }};
}
