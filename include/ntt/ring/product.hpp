// A matrix times a vector, by transforms: forward, multiply, inverse, recombine. A product is one by one.
//
// A Basis is a length, a back end and one or more primes. It has:
//
//   Word, length()                       the memory of one transform, an *array*
//   primes(), for_each_prime(f)          f takes a prime's place among them
//   forward<Side>(prime, array, operand) an operand's values, made in the array unless they exist already
//   sum_in(array)                        where a sum of products may go
//   dot(prime, sums, left, right, rows)  for each row, the sum of the products of values
//   inverse(prime, array, target)        of such a sum: into the target, unless the basis recombines
//   recombine(target, arrays)            from the inverses modulo each prime in turn, if it has to
//   array_of(target)                     a target's own memory, for a shape with `sums_in_targets`
#pragma once

#include "ntt/support/storage.hpp"

NTT_DETAIL_BEGIN

enum class Side : std::uint8_t { left, right };

/// A matrix product's size, and the arrays that it works in: the right operands', the sums', and then the
/// left operands' of `rows_at_once` rows.
struct MatrixShape {
  int rows = 1;
  int columns = 1;
  int rows_at_once = 1;  ///< it divides the rows
  bool transforms_left = true;
  bool transforms_right = true;
  bool sums_in_targets = false;
  bool sums_replace_left = true;  ///< a row's first operand may lie where its sum will

  [[nodiscard]] constexpr std::ptrdiff_t right_arrays() const { return transforms_right ? columns : 0; }
  [[nodiscard]] constexpr std::ptrdiff_t sum_arrays(int primes) const {
    return sums_in_targets ? 0 : std::ptrdiff_t{rows} * primes;
  }
  [[nodiscard]] constexpr std::ptrdiff_t left_arrays() const {
    return transforms_left ? std::ptrdiff_t{rows_at_once} * (columns - (sums_replace_left ? 1 : 0)) : 0;
  }
  [[nodiscard]] constexpr std::ptrdiff_t arrays(int primes) const {
    return right_arrays() + sum_arrays(primes) + left_arrays();
  }

  /// The same, with as many rows at once as fit so many arrays, and at least one.
  [[nodiscard]] constexpr MatrixShape within(std::ptrdiff_t most_arrays, int primes) const {
    MatrixShape shape = *this;
    for (shape.rows_at_once = rows; shape.rows_at_once > 1; --shape.rows_at_once) {
      const bool fits = shape.left_arrays() == 0 || shape.arrays(primes) <= most_arrays;
      if (fits && rows % shape.rows_at_once == 0) break;
    }
    return shape;
  }
};

/// Target i becomes the sum over j of left[i columns + j] right[j]. `memory` has the shape's arrays. With one
/// row and one column the target may be an operand.
template <MatrixShape Shape, class Basis, class Target, class Left, class Right>
void multiply_matrix_in(typename Basis::Word* memory, Basis& basis, const Target* targets, const Left* left,
                        const Right* right) {
  static_assert(Shape.rows % Shape.rows_at_once == 0);
  constexpr int columns = Shape.columns;
  constexpr int rows = Shape.rows_at_once;
  const auto array = [&](std::ptrdiff_t index) { return memory + index * basis.length(); };
  const auto sum = [&](int row, [[maybe_unused]] int prime) {
    if constexpr (Shape.sums_in_targets) {
      return basis.array_of(targets[row]);
    } else {
      return array(Shape.right_arrays() + row * basis.primes() + prime);
    }
  };

  basis.for_each_prime([&](auto prime) {
    using LeftValues = decltype(basis.template forward<Side::left>(prime, memory, *left));
    using RightValues = decltype(basis.template forward<Side::right>(prime, memory, *right));
    OperandTable<RightValues, columns> b{Uninitialized{}};
    OperandTable<LeftValues, rows * columns> a{Uninitialized{}};
    OperandTable<decltype(basis.sum_in(memory)), rows> sums{Uninitialized{}};

    for (int j = 0; j < columns; ++j)
      b.data()[j] =
          basis.template forward<Side::right>(prime, array(Shape.transforms_right ? j : 0), right[j]);

    for (int first = 0; first < Shape.rows; first += rows) {
      std::ptrdiff_t spare = Shape.right_arrays() + Shape.sum_arrays(basis.primes());
      for (int i = 0; i < rows; ++i) {
        sums.data()[i] = basis.sum_in(sum(first + i, prime));
        for (int j = 0; j < columns; ++j) {
          const bool in_sum = !Shape.transforms_left || (j == 0 && Shape.sums_replace_left);
          a.data()[i * columns + j] = basis.template forward<Side::left>(
              prime, in_sum ? sum(first + i, prime) : array(spare++), left[(first + i) * columns + j]);
        }
      }
      basis.dot(prime, sums.data(), a.data(), b.data(), rows);
      for (int i = first; i < first + rows; ++i) basis.inverse(prime, sum(i, prime), targets[i]);
    }
  });

  for (int i = 0; i < Shape.rows; ++i) basis.recombine(targets[i], sum(i, 0));
}

/// The same in scratch of its own, for a Basis whose size the compiler knows.
template <MatrixShape Shape, bool Wiped, class Basis, class Target, class Left, class Right>
void multiply_matrix(Basis& basis, const Target* targets, const Left* left, const Right* right) {
  constexpr auto words = static_cast<std::size_t>(Shape.arrays(Basis::primes()) * Basis::length());
  Scratch<typename Basis::Word, words, Wiped> scratch{Uninitialized{}};
  multiply_matrix_in<Shape>(scratch.data(), basis, targets, left, right);
}

NTT_DETAIL_END
