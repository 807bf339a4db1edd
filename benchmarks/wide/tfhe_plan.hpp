// tfhe-ntt's plan for a prime, which throws if there is none. Copies share it.
#pragma once

#include <memory>

#include "modular.hpp"
#include "symbols.hpp"

namespace bench::wide {

template <class Word, auto New, auto Free, auto Forward, auto Inverse, auto Multiply, auto MultiplyAdd,
          auto Normalize>
class TfhePlan {
 public:
  TfhePlan(std::uint64_t q, std::size_t n) : plan_(New(n, static_cast<Word>(q)), Free) {
    require(plan_ != nullptr, "tfhe-ntt has no plan for this ring");
  }

  void forward(Word* a) const { Forward(plan_.get(), a); }
  void inverse(Word* a) const { Inverse(plan_.get(), a); }
  void multiply_and_normalize(Word* a, const Word* b) const { Multiply(plan_.get(), a, b); }
  void multiply_add(Word* sum, const Word* a, const Word* b) const { MultiplyAdd(plan_.get(), sum, a, b); }
  void normalize(Word* a) const { Normalize(plan_.get(), a); }

 private:
  std::shared_ptr<void> plan_;
};

using TfhePlan32 =
    TfhePlan<std::uint32_t, wide_prime32_new, wide_prime32_free, wide_prime32_fwd, wide_prime32_inv,
             wide_prime32_mul_assign_normalize, wide_prime32_mul_accumulate, wide_prime32_normalize>;
using TfhePlan64 =
    TfhePlan<std::uint64_t, wide_prime64_new, wide_prime64_free, wide_prime64_fwd, wide_prime64_inv,
             wide_prime64_mul_assign_normalize, wide_prime64_mul_accumulate, wide_prime64_normalize>;

}  // namespace bench::wide
