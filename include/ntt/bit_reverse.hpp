// The bit-reversal permutation, for formats in natural order.
#pragma once

#include <iterator>

#include "ntt/error.hpp"
#include "ntt/math/modular.hpp"
#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// An index is a row of a tile, the tile's number, and a column. Reversing it swaps row and column, so each
/// tile trades places with one other, transposed. Both go through the stack: their rows would crowd one cache
/// set.
template <class T>
class TiledReversal {
 public:
  static constexpr int side_bits = sizeof(T) <= 4 ? 5 : 4;
  static constexpr std::size_t side = std::size_t{1} << side_bits;

  NTT_NOINLINE static void run(T* items, int bits) {
    const int tile_bits = bits - 2 * side_bits;
    const std::size_t stride = side << tile_bits;
    T first[side * side];
    T second[side * side];
    for (std::uint32_t tile = 0; tile >> tile_bits == 0; ++tile) {
      const std::uint32_t other = reverse_bits(tile, tile_bits);
      if (other < tile) continue;
      read(first, items + tile * side, stride);
      read(second, items + other * side, stride);
      write_transposed(items + other * side, first, stride);
      write_transposed(items + tile * side, second, stride);
    }
    wipe_memory(first, sizeof first);
    wipe_memory(second, sizeof second);
  }

 private:
  static std::size_t reversed(std::size_t row) {
    return reverse_bits(static_cast<std::uint32_t>(row), side_bits);
  }

  static void read(T* tile, const T* items, std::size_t stride) {
    for (std::size_t row = 0; row < side; ++row)
      copy_memory(tile + reversed(row) * side, items + row * stride, side * sizeof(T));
  }

  static void write_transposed(T* NTT_RESTRICT items, const T* NTT_RESTRICT tile, std::size_t stride) {
    for (std::size_t row = 0; row < side; ++row) {
      T* const to = items + reversed(row) * stride;
      [&]<std::size_t... Column>(std::index_sequence<Column...>) {
        ((to[Column] = tile[Column * side + row]), ...);
      }(std::make_index_sequence<side>{});
    }
  }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// Swaps each element with the one whose index has the same bits in the opposite order.
/// The length must be a power of two.
template <class Items>
  requires requires(Items& items) { std::ranges::begin(items)[std::ranges::ssize(items)]; }
NTT_PUBLIC constexpr void bit_reverse(Items&& items) {
  const auto size = static_cast<std::uint64_t>(std::ranges::size(items));
  if ((size & (size - 1)) != 0)
    detail::fail("bit_reverse needs a length that is a power of two, but got ", size);
  const auto first = std::ranges::begin(items);
  using T = std::iter_value_t<decltype(first)>;
  if constexpr (std::contiguous_iterator<std::remove_const_t<decltype(first)>> && std::is_arithmetic_v<T>) {
    constexpr std::uint64_t fewest_to_tile =
        4096;  // fewer stay in the cache, and a small stack is spared the tiles
    if (!std::is_constant_evaluated() && size >= fewest_to_tile && size >> 32 == 0)
      return detail::TiledReversal<T>::run(std::to_address(first), std::countr_zero(size));
  }
  using Index = std::iter_difference_t<decltype(first)>;
  for (std::uint64_t i = 1, j = 0; i < size; ++i) {
    std::uint64_t bit = size >> 1;
    for (; (j & bit) != 0; bit >>= 1) j ^= bit;
    j |= bit;
    if (i < j) std::ranges::iter_swap(first + static_cast<Index>(i), first + static_cast<Index>(j));
  }
}

}  // namespace NTT_NAMESPACE
