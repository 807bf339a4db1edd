// The memory of a value, and of one call: in place when small, else on the heap.
#pragma once

#include <type_traits>
#include <utility>

#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// Asks for a value whose contents the caller is about to write.
struct Uninitialized {};

/// Count numbers, zero by default.
template <class T, std::size_t Count, std::size_t Alignment>
class InPlace {  // NOLINT(*-special-member-functions): moving it copies
 public:
  InPlace() { zero_memory(items_, sizeof items_); }  // NOLINT(*-member-init)
  explicit InPlace(Uninitialized) {}                 // NOLINT(*-member-init)
  InPlace(const InPlace& other) noexcept {
    copy_array(items_, other.items_, sizeof items_);
  }  // NOLINT(*-member-init)
  InPlace& operator=(const InPlace& other) noexcept {
    if (this != &other) copy_array(items_, other.items_, sizeof items_);
    return *this;
  }
  ~InPlace() = default;

  T* data() noexcept { return items_; }
  [[nodiscard]] const T* data() const noexcept { return items_; }
  [[nodiscard]] const T* lend() const noexcept { return items_; }

 private:
  alignas(alignment_for<T>(Count, Alignment)) T items_[Count == 0 ? 1 : Count];
};

/// The same on the heap. Holding no block means holding zeroes, so a value that was moved from stays whole.
/// Once a caller has the block's address, the block stays with this value, as items in place would.
template <class T, std::size_t Count, bool Wiped>
class OnHeap {
 public:
  OnHeap() = default;
  explicit OnHeap(Uninitialized) : items_(allocate<T>(Count)) {}
  OnHeap(const OnHeap& other) { *this = other; }
  OnHeap(OnHeap&& other) noexcept { *this = std::move(other); }
  OnHeap& operator=(const OnHeap& other) {
    if (this == &other || (block() == nullptr && other.block() == nullptr)) return *this;
    if (items_ == nullptr) items_ = allocate<T>(Count);
    copy_memory(items_, other.data(), Count * sizeof(T));
    return *this;
  }
  OnHeap& operator=(OnHeap&& other) noexcept {
    if (this == &other) return *this;
    if (other.lent_ && items_ == nullptr) items_ = try_allocate<T>(Count);
    if ((lent_ || other.lent_) && items_ != nullptr) {
      copy_memory(items_, std::as_const(other).data(), Count * sizeof(T));
      return *this;
    }
    give_back(std::exchange(items_, std::exchange(other.items_, nullptr)));
    lent_ = std::exchange(other.lent_, false);
    return *this;
  }
  ~OnHeap() { give_back(items_); }

  T* data() {
    if (items_ == nullptr) items_ = allocate_zeroes<T>(Count);
    return items_;
  }
  /// For reading now: a later write may go elsewhere.
  [[nodiscard]] const T* data() const noexcept { return block() != nullptr ? block() : zeroes; }

  /// The address that a caller may keep. Threads may ask for it at once.
  [[nodiscard]] const T* lend() const {
    if (block() == nullptr) {
      T* const fresh = allocate_zeroes<T>(Count);
      if (!claim_atomically(items_, fresh)) release(fresh);
    }
    store_atomically(lent_, true);
    return block();
  }

 private:
  [[nodiscard]] T* block() const noexcept { return load_atomically(items_); }

  static void give_back(T* items) noexcept {
    if (Wiped && items != nullptr) wipe_memory(items, Count * sizeof(T));
    release(items);
  }

  static inline T zeroes[Count];
  mutable T* items_ = nullptr;
  mutable bool lent_ = false;
};

/// Working memory on the heap. One block of each size is kept for the next call: given back to the system, it
/// would cost a page fault for every page, a third of a large product's time.
template <class T, std::size_t Count>
class HeapScratch {
 public:
  explicit HeapScratch(Uninitialized) : items_(exchange_atomically(spare, nullptr)) {
    if (items_ == nullptr) items_ = allocate<T>(Count);
  }
  HeapScratch(const HeapScratch&) = delete;
  HeapScratch& operator=(const HeapScratch&) = delete;
  ~HeapScratch() { release(exchange_atomically(spare, items_)); }

  T* data() noexcept { return items_; }

 private:
  static inline T* spare = nullptr;
  T* items_;
};

/// Memory that clears itself when it ends.
template <class Memory, std::size_t Bytes>
struct ClearedAtEnd : Memory {  // NOLINT(*-special-member-functions): moving it copies
  using Memory::Memory;
  ClearedAtEnd() = default;
  ClearedAtEnd(const ClearedAtEnd&) = default;
  ClearedAtEnd& operator=(const ClearedAtEnd&) = default;
  ~ClearedAtEnd() { wipe_memory(this->data(), Bytes); }
};

template <class Memory, std::size_t Bytes, bool Wiped>
using ClearedIf = std::conditional_t<Wiped && Bytes != 0, ClearedAtEnd<Memory, Bytes>, Memory>;

/// A value's alignment is part of its callers' layouts, so it stays at 32 bytes on any processor.
template <class T, std::size_t Count, bool Wiped, std::size_t Limit = largest_value_in_place>
using Storage =
    std::conditional_t<Count * sizeof(T) <= Limit, ClearedIf<InPlace<T, Count, 32>, Count * sizeof(T), Wiped>,
                       OnHeap<T, Count, Wiped>>;

/// Working memory of one call.
template <class T, std::size_t Count, bool Wiped, std::size_t Limit = largest_scratch_in_place>
using Scratch = ClearedIf<
    std::conditional_t<Count * sizeof(T) <= Limit, InPlace<T, Count, cache_line>, HeapScratch<T, Count>>,
    Count * sizeof(T), Wiped>;

/// Working memory of a call that has more of it further down.
template <class T, std::size_t Count, bool Wiped>
using OuterScratch = Scratch<T, Count, Wiped, 4096>;

/// One entry for each operand of a matrix product, which may have any number of them.
template <class T, int Count>
using OperandTable = std::conditional_t<static_cast<std::size_t>(Count) * sizeof(T) <= 1024,
                                        InPlace<T, static_cast<std::size_t>(Count), alignof(T)>,
                                        HeapScratch<T, static_cast<std::size_t>(Count)>>;

NTT_DETAIL_END
