// Seeded operands for a benchmark, and the check of its result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include "support/residues.hpp"

namespace bench {

/// A matrix of polynomials times a vector of them; one product is the case 1 by 1.
class Problem {
 public:
  struct Options {
    std::size_t rows = 1, columns = 1;
    std::uint64_t bound = 0;  // on the vector's coefficients; 0 for full size
    bool half_empty = false;  // so that the product does not wrap: a plain convolution
  };

  Problem(support::Shape ring, Options options) : ring_(ring), options_(options) {
    support::Random random(ring.q);
    const auto draw = [&](std::size_t polynomials, std::uint64_t bound) {
      support::Residues out(polynomials * ring.n);
      const auto filled = std::span(out).first(options.half_empty ? out.size() / 2 : out.size());
      support::fill_small(filled, support::Pattern::uniform, ring.q, bound != 0 ? bound : ring.q / 2, random);
      return out;
    };
    matrix = draw(options.rows * options.columns, 0);
    vector = draw(options.columns, options.bound);
  }
  explicit Problem(support::Shape ring) : Problem(ring, Options{}) {}

  [[nodiscard]] std::span<const std::uint64_t> entry(std::size_t row, std::size_t column) const {
    return std::span(matrix).subspan((row * options_.columns + column) * ring_.n, ring_.n);
  }
  [[nodiscard]] std::span<const std::uint64_t> element(std::size_t column) const {
    return std::span(vector).subspan(column * ring_.n, ring_.n);
  }

  /// Throws unless `result` is that row of the product, modulo q. A large ring is checked at 64 places.
  template <class T>
  void check(const T* result, std::size_t row = 0) const {
    const std::size_t step = ring_.n <= 1024 ? 1 : ring_.n / 64 + 1;
    for (std::size_t k = 0; k < ring_.n; k += step) {
      if (support::residue(result[k], ring_.q) != expected(row, k)) {
        throw std::runtime_error("coefficient " + std::to_string(k) + " differs from schoolbook");
      }
    }
  }

  support::Residues matrix, vector;  // polynomial after polynomial, by rows

 private:
  [[nodiscard]] std::uint64_t expected(std::size_t row, std::size_t k) const {
    std::uint64_t sum = 0;
    for (std::size_t column = 0; column < options_.columns; ++column) {
      sum = (sum + support::product_coefficient(ring_, entry(row, column), element(column), k)) % ring_.q;
    }
    return sum;
  }

  support::Shape ring_;
  Options options_;
};

}  // namespace bench
