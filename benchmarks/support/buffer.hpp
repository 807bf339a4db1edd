#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include "support/residues.hpp"

namespace bench {

/// Aligned words, followed by enough zeros for any peer's padding. Copies share them.
template <class T>
class Buffer {
 public:
  explicit Buffer(std::size_t size) : Buffer(support::Residues(size)) {}
  explicit Buffer(const support::Residues& values) : size_(values.size()) {
    const std::size_t padded = (size_ + 31) / 32 * 32;
    words_.reset(static_cast<T*>(std::aligned_alloc(64, padded * sizeof(T))), std::free);
    for (std::size_t i = 0; i < padded; ++i) words_.get()[i] = static_cast<T>(i < size_ ? values[i] : 0);
  }
  operator T*() const { return words_.get(); }
  [[nodiscard]] std::span<T> span() const { return {words_.get(), size_}; }

 private:
  std::size_t size_;
  std::shared_ptr<T> words_;
};

}  // namespace bench
