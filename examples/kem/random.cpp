#include "random.hpp"

#include <algorithm>

#include "toolbox.hpp"

namespace kem {
namespace {

void add(std::array<std::uint8_t, 16>& big_endian, std::size_t amount) {
  for (auto byte = big_endian.rbegin(); byte != big_endian.rend(); ++byte, amount >>= 8) {
    amount += *byte;
    *byte = static_cast<std::uint8_t>(amount);
  }
}

}  // namespace

SeededRandom::SeededRandom(View seed) {
  update(seed.size() == seed_size ? copy(seed) : shake256(seed, seed_size));
}

Bytes SeededRandom::draw(std::size_t size) {
  Bytes bytes = next_blocks(size);
  update(Bytes(seed_size));
  return bytes;
}

Bytes SeededRandom::next_blocks(std::size_t size) {
  auto first = counter_;
  add(first, 1);
  add(counter_, (size + 15) / 16);
  return aes256_ctr(key_, size, first);
}

void SeededRandom::update(View data) {
  Bytes state = next_blocks(seed_size);
  for (std::size_t i = 0; i < seed_size; ++i) state[i] ^= data[i];
  key_ = copy(View(state).first(32));
  std::ranges::copy(View(state).last(16), counter_.begin());
}

}  // namespace kem
