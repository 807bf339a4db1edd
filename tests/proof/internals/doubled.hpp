// A wide sum of two products, on any vector that has such sums.
#pragma once

namespace internals {

template <class V, class Product>
auto doubled(const Product& product) {
  if constexpr (requires { V::to_wide(product); }) {
    return V::add_wide(V::to_wide(product), product);
  } else {
    return V::add_wide(product, product);
  }
}

}  // namespace internals
