// BearSSL's AES-256 by tables, for counting costs: Chung et al. count with tables too. Its addresses depend
// on the key, so it is safe only where memory has no cache.
#include <bearssl.h>

#include "../../../common/symmetric.hpp"

namespace examples {

/// It counts in the last four bytes alone, which LAC never passes.
Bytes aes256_ctr(View key, std::size_t size, const std::array<std::uint8_t, 16>& counter) {
  br_aes_big_ctr_keys keys;
  br_aes_big_ctr_init(&keys, key.data(), key.size());
  std::uint32_t count = 0;
  for (const std::uint8_t byte : std::span(counter).last(4)) count = count << 8 | byte;
  Bytes stream(size);
  br_aes_big_ctr_run(&keys, counter.data(), count, stream.data(), size);
  return stream;
}

}  // namespace examples
