// Bernstein's ChaCha20, with a counter and a nonce of 64 bits each.
#include <bit>

#include "../symmetric.hpp"

namespace examples {

Bytes chacha20(View key, const std::array<std::uint8_t, 8>& nonce, std::size_t size) {
  check_size("ChaCha20", "key", key, 32);
  constexpr std::string_view constant = "expand 32-byte k";
  const Bytes start = join({Bytes(constant.begin(), constant.end()), key, Bytes(8), nonce});
  std::array<std::uint32_t, 16> input{};
  for (std::size_t i = 0; i < 64; ++i) input[i / 4] |= std::uint32_t{start[i]} << i % 4 * 8;

  Bytes stream((size + 63) / 64 * 64);
  for (std::size_t done = 0; done < size; done += 64) {
    input[12] = static_cast<std::uint32_t>(done / 64);
    input[13] = static_cast<std::uint32_t>(std::uint64_t{done} / 64 >> 32);
    auto x = input;
    const auto quarter_round = [&x](std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
      x[d] = std::rotl(x[d] ^ (x[a] += x[b]), 16);
      x[b] = std::rotl(x[b] ^ (x[c] += x[d]), 12);
      x[d] = std::rotl(x[d] ^ (x[a] += x[b]), 8);
      x[b] = std::rotl(x[b] ^ (x[c] += x[d]), 7);
    };
    for (int round = 0; round < 20; round += 2) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) quarter_round(i, 4 + i, 8 + i, 12 + i);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i)
        quarter_round(i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    std::array<std::uint8_t, 64> block;
#pragma GCC unroll 64
    for (std::size_t i = 0; i < 64; ++i)
      block[i] = static_cast<std::uint8_t>((x[i / 4] + input[i / 4]) >> i % 4 * 8);
    std::ranges::copy(block, &stream[done]);
  }
  stream.resize(size);
  return stream;
}

}  // namespace examples
