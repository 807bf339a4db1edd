// The tables of recent convolutions, shared between threads and bounded in size.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// Keeps the tables that were used last, up to `MostBytes` in all. One that is dropped lives on for as long
/// as it is in use.
template <class Tables, std::size_t MostBytes>
class Cache {
 public:
  using Key = std::tuple<std::uint64_t, std::size_t, const void*>;  ///< a modulus, a length and their class
  using Shared = std::shared_ptr<const Tables>;

  /// Tables are built outside the lock, so a long build holds up no other thread.
  template <class Build>
  static Shared get(const Key& key, const Build& build) {
    static auto* const cache = new Cache;  // never destroyed, so that it serves before and after main
    if (Shared found = cache->find(key)) return found;
    Shared made = std::make_shared<const Tables>(build());
    cache->keep(key, made);
    return made;
  }

 private:
  struct Kept {
    Shared tables;
    std::uint64_t last_use;
  };

  Shared find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.last_use = ++clock_;
    return found->second.tables;
  }

  /// With its share of the map and of the heap's own records.
  static std::size_t bytes_of(const Shared& tables) { return tables->table_bytes() + 1024; }

  void keep(const Key& key, const Shared& tables) {
    const std::lock_guard lock(mutex_);
    if (bytes_of(tables) > MostBytes || !entries_.emplace(key, Kept{tables, ++clock_}).second) return;
    for (bytes_ += bytes_of(tables); bytes_ > MostBytes;) {
      auto oldest = entries_.begin();
      for (auto entry = oldest; entry != entries_.end(); ++entry) {
        if (entry->second.last_use < oldest->second.last_use) oldest = entry;
      }
      bytes_ -= bytes_of(oldest->second.tables);
      entries_.erase(oldest);
    }
  }

  std::mutex mutex_;
  std::map<Key, Kept> entries_;
  std::uint64_t clock_ = 0;
  std::size_t bytes_ = 0;
};

NTT_DETAIL_END
