// The tables of recent convolutions, shared between threads and bounded in size.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

struct CacheKey {
  std::uint64_t modulus;
  std::size_t length;
  const void* modulus_class;

  bool operator==(const CacheKey&) const = default;
};

/// Keeps tables that were used lately, up to a limit in all. One that is dropped lives on for as long as
/// it is in use.
///
/// It has no lock, which a forked child could find held for ever. A thread takes an entry out of its slot to
/// read it, so the worst that a fork or a race does is to lose that entry.
class Cache {
 public:
  /// Each type of tables has a cache of its own.
  template <class Tables, std::size_t MostBytes, class Build>
  static std::shared_ptr<const Tables> get(const CacheKey& key, const Build& build) {
    Cache& cache = one_for<Tables>;
    Shared tables = cache.find(key);
    if (!tables) {
      tables = std::make_shared<const Tables>(build());
      cache.keep(key, tables, static_cast<const Tables*>(tables.get())->table_bytes(), MostBytes);
    }
    return std::static_pointer_cast<const Tables>(std::move(tables));
  }

 private:
  using Shared = std::shared_ptr<const void>;

  /// It has no destructor, so it serves before and after main.
  template <class Tables>
  static constinit Cache one_for;

  static constexpr std::size_t sets = 1024;
  static constexpr std::size_t ways = 8;
  /// How often to look for an entry that another thread is reading.
  static constexpr int patience = 1000;

  struct Entry {
    CacheKey key;
    Shared tables;
    std::size_t bytes;
    bool is_recent = true;
  };

  struct Slot {
    std::atomic<Entry*> entry = nullptr;
    std::atomic<std::uint64_t> label = 0;  ///< a hint at the entry's key, or 0 if there is none
  };

  static std::uint64_t label_of(const CacheKey& key) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return ((key.modulus * golden_ratio + key.length) * golden_ratio) | 1;
  }

  std::span<Slot, ways> set_of(std::uint64_t label) {
    return std::span<Slot, ways>(&slots_[(label >> 48) % sets * ways], ways);
  }

  NTT_NOINLINE Shared find(const CacheKey& key) {
    const std::uint64_t label = label_of(key);
    for (Slot& slot : set_of(label)) {
      Entry* entry = nullptr;
      for (int look = 0; look < patience && entry == nullptr && slot.label == label; ++look)
        entry = slot.entry.exchange(nullptr);
      if (entry == nullptr) continue;
      Shared found = entry->key == key ? entry->tables : nullptr;
      entry->is_recent = true;
      put(slot, entry);
      if (found) return found;
    }
    return nullptr;
  }

  NTT_NOINLINE void keep(const CacheKey& key, const Shared& tables, std::size_t bytes,
                         std::size_t most_bytes) {
    bytes += 1024;  // its share of the heap's own records
    if (bytes > most_bytes) return;
    auto* const entry = new Entry{key, tables, bytes};
    bytes_ += bytes;
    for (std::size_t step = 0; step < 2 * sets * ways && bytes_ > most_bytes; ++step)
      age(slots_[hand_++ % (sets * ways)]);
    const std::uint64_t label = label_of(entry->key);
    const std::span<Slot, ways> set = set_of(label);
    Slot* place = &set[hand_++ % ways];
    for (Slot& slot : set) {
      if (slot.label == 0) place = &slot;
    }
    place->label = label;
    put(*place, entry);
  }

  /// Drops the slot's entry unless it was used since the last time.
  void age(Slot& slot) {
    Entry* const entry = slot.entry.exchange(nullptr);
    if (entry == nullptr) return;
    if (entry->is_recent) {
      entry->is_recent = false;
      put(slot, entry);
    } else {
      slot.label = 0;
      drop(entry);
    }
  }

  void put(Slot& slot, Entry* entry) {
    if (Entry* const displaced = slot.entry.exchange(entry)) drop(displaced);
  }

  NTT_NOINLINE void drop(Entry* entry) {
    bytes_ -= entry->bytes;
    delete entry;
  }

  Slot slots_[sets * ways];
  std::atomic<std::size_t> hand_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
};

template <class Tables>
constinit Cache Cache::one_for;

NTT_DETAIL_END
