// The standard transform of each column of a matrix that lies row by row. Every layer pairs whole rows, so no
// pass reaches inside a register.
#pragma once

#include "ntt/dynamic/runtime_transform.hpp"
#include "ntt/plan/ring_shape.hpp"

NTT_DETAIL_BEGIN

/// With blocks of k values, k rows count as one: value j of each block comes from the coefficients j, j + k
/// and so on.
class RuntimeColumns {
 public:
  NTT_COLD static RuntimeColumns build_tables(ClassList classes, const RingShape& ring) {
    const Factorization factors = standard_factorization(ring);
    const auto rows = static_cast<std::size_t>(factors.blocks());
    const ModulusClass& kind =
        *first_class(classes, ring.q, rows * tile_columns,
                     [&](const ModulusClass& candidate) { return candidate.transforms_columns(rows); });
    const int width = kind.model.vec.width;
    const Factorization one_register{width, factors.layers(), 0, factors.cyclotomic};
    return {RuntimeTransform::build_tables(kind, one_register, ring.q, ring.root, RuntimeTransform::columns),
            factors};
  }

  /// `in` and `matrix` are the same numbers.
  NTT_NOINLINE void transform(Pool& pool, const Output& matrix, const Input& in, std::size_t width,
                              bool inverse) const {
    const RuntimeModulus& q = transform_.prime();
    width *= block_;
    const auto lanes = static_cast<std::size_t>(q.kind().model.vec.width);
    const auto in_registers = [lanes](std::size_t count) { return (count + lanes - 1) & ~(lanes - 1); };
    if (q.writes_in_place(matrix) && width == in_registers(width) && matrix.size == padded(matrix.size)) {
      q.read(matrix.data, in);
      transform_.run_columns(matrix.data, width, inverse);
      return q.write(matrix, matrix.data);
    }
    const std::size_t most = in_registers(smaller(width, tile_columns));
    const Borrowed tile(pool, (rows_ * most + widest_register) * q.bytes());
    for (std::size_t first = 0; first < width; first += most) {
      const std::size_t count = smaller(most, width - first);
      const std::size_t pitch = in_registers(count);
      // Reading and writing spoil the padding after a row, so one goes up and the other down.
      for (std::size_t row = 0; row < rows_; ++row)
        q.read(at(tile.data(), row * pitch, q.bytes()), window(in, row * width + first, count));
      transform_.run_columns(tile.data(), pitch, inverse);
      for (std::size_t row = rows_; row-- > 0;)
        q.write(window(matrix, row * width + first, count), at(tile.data(), row * pitch, q.bytes()));
    }
  }

 private:
  /// Rows that do not fill whole registers are copied out, so many columns at a time.
  static constexpr std::size_t tile_columns = 64;

  RuntimeColumns(RuntimeTransform transform, const Factorization& factors)
      : transform_(std::move(transform)),
        rows_(static_cast<std::size_t>(factors.blocks())),
        block_(static_cast<std::size_t>(factors.block)) {}

  RuntimeTransform transform_;
  std::size_t rows_;
  std::size_t block_;
};

NTT_DETAIL_END
