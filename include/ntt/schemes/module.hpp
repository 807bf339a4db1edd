// What the schemes on vectors of polynomials share.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <class T, std::size_t K, class F>
auto map_entries(const std::array<T, K>& vector, F f) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array<decltype(f(vector[0])), K>{f(vector[Index])...};
  }(std::make_index_sequence<K>{});
}

/// `forward` and `inverse` on each entry of a vector.
struct VectorTransforms {
  template <class T, std::size_t K>
  [[nodiscard]] static auto forward(const std::array<T, K>& vector) {
    return map_entries(vector, [](const T& entry) { return ntt::forward(entry); });
  }

  template <class T, std::size_t K>
  [[nodiscard]] static auto inverse(const std::array<T, K>& vector) {
    return map_entries(vector, [](const T& entry) { return ntt::inverse(entry); });
  }
};

NTT_DETAIL_END
