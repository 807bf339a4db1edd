// Where the protocols get their randomness.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "toolbox.hpp"

namespace kem {

class Random {
 public:
  virtual ~Random() = default;
  /// One request. Known answers depend on the sizes: two requests differ from one of their sum.
  virtual Bytes draw(std::size_t size) = 0;
};

/// OpenSSL's generator, which the operating system seeds.
class SystemRandom final : public Random {
 public:
  Bytes draw(std::size_t size) override;
};

/// The generator of NIST's known-answer files: CTR_DRBG on AES-256, with no derivation function.
class SeededRandom final : public Random {
 public:
  static constexpr std::size_t seed_size = 48;

  /// A seed of any other size is first hashed to `seed_size` bytes.
  explicit SeededRandom(View seed);
  Bytes draw(std::size_t size) override;

 private:
  Bytes next_blocks(std::size_t size);
  void update(View data);

  Bytes key_ = Bytes(32);
  std::array<std::uint8_t, 16> counter_{};
};

}  // namespace kem
