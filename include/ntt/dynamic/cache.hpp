// The tables of recent convolutions, shared between threads and bounded in size.
#pragma once

#include <mutex>

#include "ntt/dynamic/runtime_product.hpp"

NTT_DETAIL_BEGIN

/// Keeps the cyclic products that were used last. One that is dropped lives on for as long as it is in use.
template <class Arch>
class ProductCache {
 public:
  using Shared = std::shared_ptr<const RuntimeProduct<Arch>>;
  static constexpr std::size_t most_entries = 64;
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;

  /// Never destroyed, so that it serves before and after main.
  static ProductCache& instance() {
    static auto* const cache = new ProductCache;
    return *cache;
  }

  /// Tables are built outside the lock, so a long build holds up no other thread.
  Shared get(std::uint64_t q, int length) {
    if (Shared found = find_or_keep({q, length, nullptr})) return found;
    return find_or_keep({q, length, std::make_shared<const RuntimeProduct<Arch>>(q, length, true, false)});
  }

 private:
  struct Entry {
    std::uint64_t q;
    int length;
    Shared product;
  };

  Shared find_or_keep(Entry wanted) {
    const std::lock_guard lock(mutex_);
    for (std::size_t i = count_; i-- > 0;) {
      if (entries_[i].q != wanted.q || entries_[i].length != wanted.length) continue;
      wanted = take(i);
      break;
    }
    if (!wanted.product || wanted.product->table_bytes() > most_bytes) return wanted.product;
    bytes_ += wanted.product->table_bytes();
    while (count_ == most_entries || bytes_ > most_bytes) take(0);
    entries_[count_++] = wanted;
    return wanted.product;
  }

  Entry take(std::size_t index) {
    Entry entry = std::move(entries_[index]);
    bytes_ -= entry.product->table_bytes();
    for (--count_; index < count_; ++index) entries_[index] = std::move(entries_[index + 1]);
    return entry;
  }

  std::mutex mutex_;
  Entry entries_[most_entries] = {};  ///< the oldest first
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

NTT_DETAIL_END
