// Seeded bytes that cost next to nothing, as from a hardware generator. For counting instructions only.
#pragma once

#include "kem/random.hpp"
#include "support/inputs.hpp"

namespace kem {

struct CheapRandom final : Random {
  support::Random numbers{1};

  Bytes draw(std::size_t size) override {
    Bytes bytes(size);
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < size; ++i)
      bytes[i] = static_cast<std::uint8_t>(word = i % 8 == 0 ? numbers.next() : word >> 8);
    return bytes;
  }
};

}  // namespace kem
