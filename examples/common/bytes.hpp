// Byte strings, and fields of bits within them. Bit k of a string is bit k % 8 of byte k / 8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace examples {

using Bytes = std::vector<std::uint8_t>;
using View = std::span<const std::uint8_t>;
using Out = std::span<std::uint8_t>;

void append(Bytes& bytes, View more);
Bytes join(std::initializer_list<View> parts);
Bytes copy(View bytes);

/// Throws std::invalid_argument unless `bytes` has the expected size.
void check_size(std::string_view protocol, std::string_view what, View bytes, std::size_t expected);

/// Cuts the first `size` bytes off `rest`, and returns them.
View take(View& rest, std::size_t size);

inline unsigned bit(View bytes, std::size_t k) { return (bytes[k / 8] >> k % 8) & 1; }

constexpr std::size_t packed_size(std::size_t count, unsigned width) { return (count * width + 7) / 8; }

/// {f(0), ..., f(Count - 1)}, called in that order.
template <std::size_t Count, class F>
auto tabulate(F f) {
  std::array<decltype(f(std::size_t{})), Count> entries;
  for (std::size_t i = 0; i < Count; ++i) entries[i] = f(i);
  return entries;
}

// The library packs polynomials. These are for other fields: hints, places, and widths chosen at run time.

/// The low `width` bits of each field. Spare bits are zero.
Bytes pack(std::span<const std::uint16_t> fields, unsigned width);

/// The same for field(0), ..., field(Count - 1), of at most 16 bits.
template <std::size_t Count, class F>
Bytes pack(unsigned width, F field) {
  return pack(tabulate<Count>([&](std::size_t i) { return static_cast<std::uint16_t>(field(i)); }), width);
}

/// Cuts fields of `width` bits off `rest`, with the spare bits of their last byte. T has 16 or 32 bits.
template <class T>
void take_fields(View& rest, unsigned width, std::span<T> fields);

template <std::size_t Count, class T = std::uint16_t>
std::array<T, Count> take_fields(View& rest, unsigned width) {
  std::array<T, Count> fields;
  take_fields(rest, width, std::span<T>(fields));
  return fields;
}

template <std::size_t Count, class T = std::uint16_t>
std::array<T, Count> unpack(View bytes, unsigned width) {
  return take_fields<Count, T>(bytes, width);
}

}  // namespace examples
