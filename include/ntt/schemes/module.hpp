// What the schemes on vectors of polynomials share.
#pragma once

#include <array>
#include <cstddef>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

/// `forward` and `inverse` on each entry of a vector.
struct VectorTransforms {
  template <class T, std::size_t K>
  [[nodiscard]] static auto forward(const std::array<T, K>& vector) {
    return ntt::forward(vector);
  }

  template <class T, std::size_t K>
  [[nodiscard]] static auto inverse(const std::array<T, K>& vector) {
    return ntt::inverse(vector);
  }
};

NTT_DETAIL_END
