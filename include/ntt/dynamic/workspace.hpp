// Heap memory for calls with run-time parameters: owned blocks, and a pool that keeps them between calls.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "ntt/math/int128.hpp"
#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// What `place` points to, which `build()` makes on first use. Threads that race each build one, and all use
/// the first: a lock, even a static variable's, could stay held for ever in a forked child.
template <class T, class Build>
T& built_once(T*& place, const Build& build) {
  if (load_atomically(place) == nullptr) {
    T* const made = new T(build());
    if (!claim_atomically(place, made)) delete made;
  }
  return *load_atomically(place);
}

struct Release {
  NTT_NOINLINE void operator()(void* memory) const noexcept { release(memory); }
};
using Memory = std::unique_ptr<std::byte[], Release>;

inline Memory make_memory(std::size_t bytes) { return Memory(allocate<std::byte>(bytes)); }

/// Keeps the blocks that calls give back, up to a limit. Threads may share it. It has no lock, which a forked
/// child could find held for ever.
class Pool {
 public:
  /// It stands before its bytes.
  struct alignas(cache_line) Block {
    std::size_t bytes;
  };

  explicit Pool(bool wiped, std::size_t most_bytes = ~std::size_t{0})
      : wiped_(wiped), most_bytes_(most_bytes) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  NTT_NOINLINE ~Pool() {
    for (Slot& slot : slots_) drop(slot.block);
  }

  /// The smallest one that is large enough, or a new one.
  NTT_NOINLINE Block* take(std::size_t bytes) {
    Slot* best = nullptr;
    for (Slot& slot : slots_in_use()) {
      if (slot.block != nullptr && slot.bytes >= bytes && (best == nullptr || slot.bytes < best->bytes))
        best = &slot;
    }
    Block* const block = best == nullptr ? nullptr : best->block.exchange(nullptr);
    if (block != nullptr && block->bytes >= bytes) return block;
    drop(block);
    auto* const fresh = new (allocate<std::byte>(sizeof(Block) + bytes)) Block{bytes};
    bytes_ += bytes;
    return fresh;
  }

  NTT_NOINLINE void give_back(Block* block, std::size_t used) noexcept {
    if (wiped_) wipe_memory(block + 1, used);
    const std::size_t bytes = block->bytes;
    if (bytes >= most_bytes_) return drop(block);
    for (Slot& slot : slots_in_use()) {
      if (bytes_ > most_bytes_) drop(slot.block.exchange(nullptr));
    }
    Slot& slot = vacancy();
    slot.bytes.store(bytes, std::memory_order_relaxed);
    drop(slot.block.exchange(block));
  }

 private:
  static constexpr std::size_t most_blocks = 64;

  struct Slot {
    std::atomic<Block*> block = nullptr;
    std::atomic<std::size_t> bytes = 0;  ///< a hint at the block's size
  };

  std::span<Slot> slots_in_use() { return {slots_, smaller(opened_.load(), most_blocks)}; }

  /// An empty slot, or else the one whose block is the least loss.
  Slot& vacancy() {
    Slot* smallest = slots_;
    for (Slot& slot : slots_in_use()) {
      if (slot.block == nullptr) return slot;
      if (slot.bytes < smallest->bytes) smallest = &slot;
    }
    const std::size_t next = opened_++;
    return next < most_blocks ? slots_[next] : *smallest;
  }

  void drop(Block* block) noexcept {
    if (block == nullptr) return;
    bytes_ -= block->bytes;
    release(block);
  }

  bool wiped_;
  std::size_t most_bytes_;
  std::atomic<std::size_t> bytes_ = 0;  ///< of all blocks, kept or lent
  std::atomic<std::size_t> opened_ = 0;
  Slot slots_[most_blocks];
};

/// For convolutions, and whatever else has no ring. docs/large.md states its limit. It is never destroyed, so
/// it serves before and after main.
inline Pool& shared_pool() {
  static constinit Pool* pool = nullptr;
  return built_once(pool, [] { return Pool(true, std::size_t{144} << 20); });
}

/// A block, for as long as this lives.
class Borrowed {
 public:
  Borrowed(Pool& pool, std::size_t bytes) : pool_(pool), block_(pool.take(bytes)), bytes_(bytes) {}
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { pool_.give_back(block_, bytes_); }

  [[nodiscard]] std::byte* data() const { return reinterpret_cast<std::byte*>(block_ + 1); }

 private:
  Pool& pool_;
  Pool::Block* block_;
  std::size_t bytes_;
};

NTT_DETAIL_END
