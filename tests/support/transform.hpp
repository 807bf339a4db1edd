// The standard transform, straight from its definition. It needs no heap or exceptions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/schoolbook.hpp"

namespace support {

/// For an odd prime q and a power of two n.
struct StandardTransform {
  Shape ring;
  std::uint64_t root;

  [[nodiscard]] constexpr std::size_t blocks() const {
    std::size_t count = ring.n;
    while ((ring.q - 1) % (ring.cyclic ? count : 2 * count) != 0) count /= 2;
    return count;
  }
  [[nodiscard]] constexpr std::size_t block_size() const { return ring.n / blocks(); }

  /// Whether `root` has the right order, and no smaller residue has. Those are its odd powers.
  [[nodiscard]] constexpr bool root_is_smallest() const {
    const std::uint64_t order = ring.cyclic ? blocks() : 2 * blocks();
    if (order == 1) return root == 1;
    if (pow_mod(root, order / 2, ring.q) != ring.q - 1) return false;
    const std::uint64_t square = mul_mod(root, root, ring.q);
    std::uint64_t power = root;
    for (std::uint64_t i = 0; i < order / 2 && power >= root; ++i) power = mul_mod(power, square, ring.q);
    return power == root;
  }

  /// A block holds the polynomial modulo x^k - zeta.
  [[nodiscard]] constexpr std::uint64_t zeta(std::size_t block) const {
    std::uint64_t reversed = 0;
    for (std::size_t count = blocks(); count > 1; count /= 2, block /= 2) reversed = 2 * reversed + block % 2;
    return pow_mod(root, ring.cyclic ? reversed : 2 * reversed + 1, ring.q);
  }

  /// One value of the transform of a, by Horner's rule.
  [[nodiscard]] constexpr std::uint64_t value(std::span<const std::uint64_t> a, std::size_t index) const {
    const std::size_t k = block_size();
    const std::uint64_t z = zeta(index / k);
    std::uint64_t sum = 0;
    for (std::size_t i = blocks(); i-- > 0;) sum = (mul_mod(sum, z, ring.q) + a[i * k + index % k]) % ring.q;
    return sum;
  }

  /// An input on which every layer adds a twiddle product of `step` to the first value of `block`.
  /// With a step near q/2 or q, a lazy transform climbs there as fast as it can.
  constexpr void fill_climbing(std::span<std::uint64_t> out, std::size_t block, std::uint64_t step) const {
    for (std::uint64_t& x : out) x = 0;
    out[0] = step;
    std::uint64_t divide = pow_mod(zeta(block), ring.q - 2, ring.q);
    for (std::size_t i = block_size(); i < ring.n; i *= 2, divide = mul_mod(divide, divide, ring.q)) {
      out[i] = mul_mod(step, divide, ring.q);
    }
  }
};

}  // namespace support
