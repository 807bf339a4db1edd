#pragma once

#include <cstdint>

namespace support {

/// 64-bit FNV-1a over a range of integers, each as eight bytes, low byte first. It pins an output in
/// a test and is not cryptographic.
template <class Range>
constexpr std::uint64_t digest(const Range& numbers) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const auto number : numbers) {
    for (int shift = 0; shift < 64; shift += 8) {
      hash = (hash ^ (static_cast<std::uint64_t>(number) >> shift & 0xff)) * 0x100000001b3;
    }
  }
  return hash;
}

}  // namespace support
