#include "ternary.hpp"

#include <algorithm>
#include <bit>

namespace kem {

Bytes pack_trits(std::span<const std::int16_t> trits) {
  Bytes bytes;
  for (std::size_t first = 0; first < trits.size(); first += 5) {
    std::uint32_t sum = 0;
    for (std::size_t i = std::min(first + 5, trits.size()); i-- > first;) sum = 3 * sum + digit(trits[i]);
    bytes.push_back(static_cast<std::uint8_t>(sum));
  }
  return bytes;
}

void sort_branchless(std::span<std::int32_t> keys) {
  const std::size_t n = keys.size(), top = std::bit_ceil(n) / 2;
  const auto order_pairs = [&](std::size_t run, std::size_t start, std::size_t gap) {
    for (; start + gap < n; start += 2 * run) {
      for (std::size_t i = start, end = std::min(start + run, n - gap); i < end; ++i) {
        const std::int32_t low = keys[i], high = keys[i + gap];
        const std::int32_t swap = (low ^ high) & static_cast<std::int32_t>(if_less(high, low));
        keys[i] = low ^ swap;
        keys[i + gap] = high ^ swap;
      }
    }
  };
  for (std::size_t p = top; p > 0; p /= 2) {
    order_pairs(p, 0, p);
    for (std::size_t q = top; q > p; q /= 2) order_pairs(p, p, q - p);
  }
}

}  // namespace kem
