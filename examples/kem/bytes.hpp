// Byte strings, and fields of bits within them. Bit k of a string is bit k % 8 of byte k / 8.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <stdexcept>
#include <vector>

namespace kem {

using Bytes = std::vector<std::uint8_t>;
using View = std::span<const std::uint8_t>;

inline void append(Bytes& bytes, View more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

inline Bytes join(std::initializer_list<View> parts) {
  Bytes bytes;
  for (const View part : parts) append(bytes, part);
  return bytes;
}

inline Bytes copy(View bytes) { return {bytes.begin(), bytes.end()}; }

/// Cuts the first `size` bytes off `rest`, and returns them.
inline View take(View& rest, std::size_t size) {
  if (size > rest.size()) throw std::logic_error("read past the end of a byte string");
  const View first = rest.first(size);
  rest = rest.subspan(size);
  return first;
}

inline unsigned bit(View bytes, std::size_t k) { return (bytes[k / 8] >> k % 8) & 1; }

constexpr std::size_t packed_size(std::size_t count, unsigned width) { return (count * width + 7) / 8; }

/// The low `width` <= 32 bits of each of field(0), ..., field(count - 1). Spare bits are zero.
template <class F>
Bytes pack(std::size_t count, unsigned width, F field) {
  Bytes bytes(packed_size(count, width));
  std::uint8_t* out = bytes.data();
  std::uint64_t pending = 0;
  unsigned held = 0;
  for (std::size_t i = 0; i < count; ++i) {
    pending |= (static_cast<std::uint64_t>(field(i)) & ((std::uint64_t{1} << width) - 1)) << held;
    held += width;
    if (held < 32) continue;
    for (int k = 0; k < 4; ++k, pending >>= 8) *out++ = static_cast<std::uint8_t>(pending);
    held -= 32;
  }
  for (; out != bytes.data() + bytes.size(); pending >>= 8) *out++ = static_cast<std::uint8_t>(pending);
  return bytes;
}

template <class Range>
Bytes pack(const Range& fields, unsigned width) {
  return pack(std::size(fields), width, [&fields](std::size_t i) { return fields[i]; });
}

/// Cuts `Count` fields of `width` <= 32 bits off `rest`, with the spare bits of their last byte.
template <std::size_t Count, class T = std::uint16_t>
std::array<T, Count> take_fields(View& rest, unsigned width) {
  // Padding lets every field be read as one word of eight bytes.
  Bytes padded(packed_size(Count, width) + 8);
  const View bytes = take(rest, packed_size(Count, width));
  std::copy(bytes.begin(), bytes.end(), padded.begin());
  std::array<T, Count> fields;
  for (std::size_t i = 0; i < Count; ++i) {
    const std::uint8_t* in = &padded[i * width / 8];
    const auto at = [in](int k) { return std::uint64_t{in[k]} << 8 * k; };
    const std::uint64_t word = at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7);
    fields[i] = static_cast<T>((word >> i * width % 8) & ((std::uint64_t{1} << width) - 1));
  }
  return fields;
}

template <std::size_t Count, class T = std::uint16_t>
std::array<T, Count> unpack(View bytes, unsigned width) {
  return take_fields<Count, T>(bytes, width);
}

/// {f(0), ..., f(Count - 1)}, called in that order.
template <std::size_t Count, class F>
auto tabulate(F f) {
  std::array<decltype(f(std::size_t{})), Count> entries;
  for (std::size_t i = 0; i < Count; ++i) entries[i] = f(i);
  return entries;
}

}  // namespace kem
