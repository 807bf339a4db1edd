// Extending 64 columns of 2^16 values. Column c holds the values of c + x + x^(n-1), whose extension is cheap
// to check. No side's time depends on the values.
#pragma once

#include "compare.hpp"
#include "lde/extension.hpp"
#include "modular.hpp"

namespace bench::wide {

class Columns {
 public:
  static constexpr std::size_t count = 64, log_n = 16, n = 1 << log_n;

  template <class Word>
  explicit Columns(const lde::Field<Word>& field)
      : field_{field.q},
        shift_(field.generator),
        root_(field_.power(field.generator, (field.q - 1) / (2 * n))) {}

  /// Of a row of the extension.
  static std::size_t bit_reversed(std::size_t row) {
    std::size_t reversed = 0;
    for (std::size_t bit = 0; bit <= log_n; ++bit) reversed = 2 * reversed + (row >> bit & 1);
    return reversed;
  }

  /// Calls set(row, column, value) for each value.
  void fill(auto set) const {
    for (std::size_t row = 0; row < n; ++row) {
      const std::uint64_t first = first_at(field_.power(root_, 2 * row));
      for (std::size_t column = 0; column < count; ++column)
        set(row, column, field_.multiply_add(first, 1, column));
    }
  }

  /// Throws unless get(row, column) is the extension, in some rows of every column.
  void check(auto get) const {
    for (std::size_t row = 0; row < 2 * n; row += 1021) {
      const std::uint64_t first = first_at(field_.multiply_add(shift_, field_.power(root_, row)));
      for (std::size_t column = 0; column < count; ++column)
        require(get(row, column) % field_.q == field_.multiply_add(first, 1, column),
                "an extended value is wrong");
    }
  }

 private:
  [[nodiscard]] std::uint64_t first_at(std::uint64_t x) const {
    return field_.multiply_add(field_.power(x, n - 1), 1, x);
  }

  Modulus field_;
  std::uint64_t shift_, root_;
};

Side plonky3_babybear();
Side plonky3_goldilocks();

}  // namespace bench::wide
