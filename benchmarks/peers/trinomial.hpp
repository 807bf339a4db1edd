// Seeded operands modulo x^n + a x^k + b, and the check of their product.
#pragma once

#include "problem.hpp"

namespace bench {

struct TrinomialProblem : Problem {
  struct Quotient {
    std::size_t k;
    std::int64_t a, b;
  };

  /// For q below 2^16.
  TrinomialProblem(std::uint64_t modulus, std::size_t n, Quotient trinomial, std::uint64_t bound)
      : Problem({modulus, n}, {.bound = bound}), q(modulus), quotient(trinomial) {}

  /// Throws unless `result` is the product, modulo q.
  template <class T>
  void check_product(const T* result) const {
    const std::size_t n = vector.size();
    support::Residues sums(2 * n);
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) sums[i + j] += matrix[i] * vector[j];
    }
    for (std::size_t i = n; i-- > 0;) {
      sums[i + quotient.k] += sums[n + i] % q * support::residue(-quotient.a, q);
      sums[i] += sums[n + i] % q * support::residue(-quotient.b, q);
    }
    for (std::size_t i = 0; i < n; ++i) {
      if (support::residue(result[i], q) != sums[i] % q)
        throw std::runtime_error("coefficient " + std::to_string(i) + " differs from schoolbook");
    }
  }

  std::uint64_t q;
  Quotient quotient;
};

}  // namespace bench
