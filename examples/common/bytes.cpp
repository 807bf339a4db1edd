#include "bytes.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace examples {

void append(Bytes& bytes, View more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

Bytes join(std::initializer_list<View> parts) {
  std::size_t size = 0;
  for (const View part : parts) size += part.size();
  Bytes bytes(size);
  auto next = bytes.begin();
  for (const View part : parts) next = std::copy(part.begin(), part.end(), next);
  return bytes;
}

Bytes copy(View bytes) { return {bytes.begin(), bytes.end()}; }

void check_size(std::string_view protocol, std::string_view what, View bytes, std::size_t expected) {
  if (bytes.size() == expected) return;
  throw std::invalid_argument(std::string(protocol) + ": a " + std::string(what) + " has " +
                              std::to_string(expected) + " bytes, but this one has " +
                              std::to_string(bytes.size()));
}

View take(View& rest, std::size_t size) {
  if (size > rest.size()) throw std::logic_error("read past the end of a byte string");
  const View first = rest.first(size);
  rest = rest.subspan(size);
  return first;
}

Bytes pack(std::span<const std::uint16_t> fields, unsigned width) {
  Bytes bytes(packed_size(fields.size(), width));
  std::uint8_t* out = bytes.data();
  std::uint64_t pending = 0;
  unsigned held = 0;
  for (const std::uint64_t field : fields) {
    pending |= (field & ((1U << width) - 1)) << held;
    held += width;
    if (held < 32) continue;
    const auto put = [&](int k) { out[k] = static_cast<std::uint8_t>(pending >> 8 * k); };
    put(0), put(1), put(2), put(3);
    out += 4;
    pending >>= 32;
    held -= 32;
  }
  for (; out != bytes.data() + bytes.size(); pending >>= 8) *out++ = static_cast<std::uint8_t>(pending);
  return bytes;
}

template <class T>
void take_fields(View& rest, unsigned width, std::span<T> fields) {
  const View bytes = take(rest, packed_size(fields.size(), width));
  const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
  std::size_t i = 0, k = 0;
  // Compilers read these eight bytes as one word. The last few fields have too few after them.
  for (; i < fields.size() && k / 8 + 8 <= bytes.size(); ++i, k += width) {
    const auto at = [in = &bytes[k / 8]](int j) { return std::uint64_t{in[j]} << 8 * j; };
    fields[i] =
        static_cast<T>((at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7)) >> k % 8 & mask);
  }
  std::uint64_t tail = 0;
  for (std::size_t j = bytes.size(); j-- > k / 8;) tail = tail << 8 | bytes[j];
  for (tail >>= k % 8; i < fields.size(); ++i, tail >>= width) fields[i] = static_cast<T>(tail & mask);
}

template void take_fields(View&, unsigned, std::span<std::uint16_t>);
template void take_fields(View&, unsigned, std::span<std::uint32_t>);

}  // namespace examples
