// Seeded bytes that cost next to nothing, as from a hardware generator. For counting instructions only.
#pragma once

#include "kem/random.hpp"

namespace kem {

struct CheapRandom final : Random {
  Bytes draw(std::size_t size) override {
    Bytes bytes(size);
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < size; ++i)
      bytes[i] = static_cast<std::uint8_t>(word = i % 4 == 0 ? xorshift() : word >> 8);
    return bytes;
  }

 private:
  std::uint32_t xorshift() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    return state_ ^= state_ << 5;
  }

  std::uint32_t state_ = 0x9e3779b9;
};

}  // namespace kem
