// The shape of a transform: its layers, and how they group into passes over memory.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN

/// x^length -+ 1 splits by `radix3_layers` layers of radix 3, then `radix2_layers` of radix 2, into factors
/// x^block - zeta. x^length - x^(length/2) + 1 first splits in two, by the sixth roots of unity.
struct Factorization {
  int block = 1;
  int radix2_layers = 0;
  int radix3_layers = 0;
  /// The polynomial is this cyclotomic one, in a power of x: 1 for x - 1, 2 for x + 1, 6 for x^2 - x + 1.
  int cyclotomic = 2;

  [[nodiscard]] constexpr bool is_cyclic() const { return cyclotomic == 1; }
  /// 1 for the trinomial's first layer, and else 0.
  [[nodiscard]] constexpr int leading_layers() const { return cyclotomic / 6; }
  [[nodiscard]] constexpr int layers() const { return leading_layers() + radix3_layers + radix2_layers; }
  [[nodiscard]] constexpr int radix(int layer) const {
    return layer >= cyclotomic / 6 && layer < cyclotomic / 6 + radix3_layers ? 3 : 2;
  }

  /// The degree of each factor that this layer splits; past the last layer, the block.
  [[nodiscard]] constexpr int node_size(int layer) const {
    const int first_of_radix2 = cyclotomic / 6 + radix3_layers;
    if (layer >= first_of_radix2) return block << (radix2_layers + first_of_radix2 - layer);
    return radix(layer) * node_size(layer + 1);
  }
  [[nodiscard]] constexpr int length() const { return node_size(0); }
  [[nodiscard]] constexpr int blocks() const { return length() / block; }

  /// The order of the root of unity that it needs.
  [[nodiscard]] constexpr std::uint64_t order() const {
    return static_cast<std::uint64_t>(blocks() >> leading_layers()) * static_cast<std::uint64_t>(cyclotomic);
  }

  /// The last layers, whose butterflies lie within one register.
  [[nodiscard]] constexpr int exchanges(int width) const {
    return block < width ? std::countr_zero(static_cast<unsigned>(width / block)) : 0;
  }

  /// Blocks fill whole registers, or else halve them evenly, a pair of registers at a time.
  [[nodiscard]] constexpr bool suits(int width) const {
    return block < width ? width % block == 0 && radix2_layers > exchanges(width) : block % width == 0;
  }

  friend constexpr bool operator==(const Factorization&, const Factorization&) = default;
};

/// A pass takes the data group by group. For each column of a group it loads a tile of `registers` registers
/// that lie `stride` apart, does its layers on them, and stores them.
struct PassShape {
  int first_layer = 0;
  int layers = 0;     ///< between registers
  int exchanges = 0;  ///< and after those, within registers
  int registers = 1;
  int stride = 1;

  [[nodiscard]] constexpr int group() const { return registers * stride; }
};

constexpr PassShape pass_shape(const Factorization& factors, int width, int first_layer, int layers) {
  const int stride = factors.node_size(first_layer + layers);
  return {first_layer, layers, stride == width ? factors.exchanges(width) : 0,
          factors.node_size(first_layer) / stride, stride};
}

inline constexpr int max_passes = 16;
inline constexpr int max_registers = 16;

/// In the order of the forward transform.
struct PassShapes {
  PassShape shape[max_passes] = {};
  int count = 0;
};

/// Fills tiles from the last layer back. Each pass takes as many layers as fit `registers(end, later)`
/// registers, given the layer that it ends before and the number of passes after it.
template <class Limit>
constexpr PassShapes split_into_passes(const Factorization& factors, int width, Limit registers) {
  PassShapes backward;
  int end = factors.layers() - factors.exchanges(width);
  do {
    const Int largest_group = Int{registers(end, backward.count)} * factors.node_size(end);
    int first = end;
    while (first > 0 && factors.node_size(first - 1) <= largest_group) --first;
    backward.shape[backward.count++] = pass_shape(factors, width, first, end - first);
    end = first;
  } while (end > 0);

  PassShapes passes{.count = backward.count};
  for (int i = 0; i < passes.count; ++i) passes.shape[i] = backward.shape[passes.count - 1 - i];
  return passes;
}

/// The last pass may take the largest tile, since its registers are neighbours in memory and do not crowd one
/// cache set. A vector unit always gains by that; others only where one layer would else be left for a pass
/// of its own. An `in_order` vector has no cache, so two passes may. With `merge`, each takes that many
/// layers if they fit the largest tile.
constexpr PassShapes split_into_passes(const Factorization& factors, const VecModel& vec, int merge = 0) {
  const int layers = factors.layers() - factors.exchanges(vec.width);
  const int usual = std::countr_zero(static_cast<unsigned>(vec.tile));
  int large_passes = vec.largest_tile > vec.tile && (vec.is_vector_unit() || layers % usual == 1) ? 1 : 0;
  if (vec.in_order && layers >= 8) large_passes = layers % usual;
  // Two layers of radix 3 fill a tile by themselves.
  if (vec.in_order && factors.radix3_layers == 2) large_passes = (layers - 2) % usual == 1 ? 1 : 0;
  return split_into_passes(factors, vec.width, [&](int end, int later) {
    if (merge > 0)
      return smaller(factors.node_size(larger(end - merge, 0)) / factors.node_size(end), max_registers);
    return later < large_passes ? vec.largest_tile
                                : vec.tile + 1;  // nine registers serve two layers of radix 3
  });
}

NTT_DETAIL_END
