// Heap memory for calls with run-time parameters: owned blocks, and a pool that keeps them between calls.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

struct Release {
  void operator()(void* memory) const noexcept { release(memory); }
};
using Memory = std::unique_ptr<std::byte[], Release>;

inline Memory make_memory(std::size_t bytes) { return Memory(allocate<std::byte>(bytes)); }

/// Keeps the blocks that calls give back, up to a limit. Threads may share it.
class Pool {
 public:
  /// It stands before its bytes.
  struct alignas(cache_line) Block {
    Block* next;
    std::size_t bytes;
  };

  explicit Pool(bool wiped, std::size_t most_bytes = ~std::size_t{0})
      : wiped_(wiped), most_bytes_(most_bytes) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { keep_at_most(0); }

  /// The smallest one that is large enough, or a new one.
  Block* take(std::size_t bytes) {
    {
      const std::lock_guard lock(mutex_);
      Block** best = nullptr;
      for (Block** link = &free_; *link != nullptr; link = &(*link)->next) {
        if ((*link)->bytes >= bytes && (best == nullptr || (*link)->bytes < (*best)->bytes)) best = link;
      }
      if (best != nullptr) return std::exchange(*best, (*best)->next);
    }
    return new (allocate<std::byte>(sizeof(Block) + bytes)) Block{nullptr, bytes};
  }

  void give_back(Block* block, std::size_t used) noexcept {
    if (wiped_) wipe_memory(block + 1, used);
    const std::lock_guard lock(mutex_);
    block->next = std::exchange(free_, block);
    keep_at_most(most_bytes_);
  }

 private:
  /// The latest go first.
  void keep_at_most(std::size_t bytes) noexcept {
    for (Block** link = &free_; *link != nullptr;) {
      if ((*link)->bytes < bytes) {
        bytes -= (*link)->bytes;
        link = &(*link)->next;
      } else {
        release(std::exchange(*link, (*link)->next));
      }
    }
  }

  std::mutex mutex_;
  Block* free_ = nullptr;
  bool wiped_;
  std::size_t most_bytes_;
};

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
