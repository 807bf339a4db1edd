// ML-DSA's vectors of polynomials as bytes (FIPS 204, section 7.1).
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <ntt/schemes/mldsa.hpp>
#include <optional>

#include "common/packing.hpp"

// The three levels share one ring, which ring.cpp compiles.
NTT_EXTERN_RING(ntt::schemes::MlDsa44::Ring);

namespace dsa {

using namespace examples;

using Ring = ntt::schemes::MlDsa44::Ring;
using Poly = ntt::Poly<Ring>;
using Spectrum = ntt::Spectrum<Ring>;
template <std::size_t Length>
using Vector = std::array<Poly, Length>;
inline constexpr std::size_t n = Ring::degree;
inline constexpr std::uint32_t q = Ring::modulus;

/// Coefficients in [-Below, Above]. With Below = 0 this is SimpleBitPack, and otherwise BitPack.
template <std::uint32_t Below, std::uint32_t Above>
struct Format {
  static constexpr auto width = static_cast<unsigned>(std::bit_width(Below + Above));
  static constexpr std::size_t size = ntt::packed_size<Poly, width>;

  template <std::size_t Length>
  static Bytes encode(const Vector<Length>& vector) {
    if constexpr (Below == 0) {
      return packed<width>(vector);
    } else {
      return packed<width>(vector, Above);
    }
  }

  /// Cuts a vector off `rest`.
  template <std::size_t Length>
  static Vector<Length> take(View& rest) {
    if constexpr (Below == 0) {
      return take_unpacked<Vector<Length>, width>(rest);
    } else {
      return take_unpacked<Vector<Length>, width>(rest, Above);
    }
  }
};

/// Algorithm 20, HintBitPack: the places of at most omega ones, then where each polynomial's places end.
template <std::size_t K>
Bytes encode_hint(const Vector<K>& hint, std::size_t omega) {
  Bytes places, ends;
  for (const Poly& entry : hint) {
    for (std::size_t i = 0; i < n; ++i) {
      if (entry[i] != 0) places.push_back(static_cast<std::uint8_t>(i));
    }
    ends.push_back(static_cast<std::uint8_t>(places.size()));
  }
  places.resize(omega);
  return join({places, ends});
}

/// Algorithm 21, HintBitUnpack. Nothing unless the bytes are just what encode_hint gives.
template <std::size_t K>
std::optional<Vector<K>> decode_hint(View bytes, std::size_t omega) {
  Vector<K> hint;
  std::size_t next = 0;
  for (std::size_t i = 0; i < K; ++i) {
    const std::size_t end = bytes[omega + i];
    if (end > omega) return std::nullopt;
    for (; next < end; ++next) hint[i].set(bytes[next], 1);
  }
  // This refuses places that are out of order or repeated, ends that fall, and padding other than zeros.
  if (encode_hint(hint, omega) != copy(bytes)) return std::nullopt;
  return hint;
}

}  // namespace dsa
