// The library's packers, on byte strings that are made and cut as a protocol goes.
#pragma once

#include <ntt/ntt.hpp>

#include "bytes.hpp"

namespace examples {

template <unsigned D, class T>
Bytes packed(const T& x, auto... top) {
  Bytes bytes(ntt::packed_size<T, D>);
  ntt::pack<D>(bytes, x, top...);
  return bytes;
}

template <unsigned D, class T>
Bytes compressed(const T& x) {
  Bytes bytes(ntt::packed_size<T, D>);
  ntt::compress<D>(bytes, x);
  return bytes;
}

template <class T, unsigned D>
T take_unpacked(View& rest, auto... top) {
  return ntt::unpack<T, D>(take(rest, ntt::packed_size<T, D>), top...);
}

template <class T, unsigned D>
T take_decompressed(View& rest) {
  return ntt::decompress<T, D>(take(rest, ntt::packed_size<T, D>));
}

}  // namespace examples
