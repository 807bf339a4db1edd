// Memory: values that sit in place when small, scratch space, and tables.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

inline constexpr std::size_t cache_line = 64;

/// No more than a vector needs, and only where there may be vectors.
template <class T>
constexpr std::size_t alignment_for(std::size_t count, std::size_t most) {
  if (count * sizeof(T) < most) return alignof(T);
  return sizeof(void*) == 8 ? most : 8;
}

template <class T>
T* allocate(std::size_t count) {
  return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line}));
}
/// Null where there is no memory.
template <class T>
T* try_allocate(std::size_t count) noexcept {
  return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line}, std::nothrow));
}
inline void release(void* memory) noexcept { ::operator delete(memory, std::align_val_t{cache_line}); }

inline void zero_memory(void* memory, std::size_t bytes) noexcept { __builtin_memset(memory, 0, bytes); }

template <class T>
T* allocate_zeroes(std::size_t count) {
  T* const items = allocate<T>(count);
  zero_memory(items, count * sizeof(T));
  return items;
}

/// Zeroes that the compiler must write, though nothing reads them.
inline void wipe_memory(void* memory, std::size_t bytes) noexcept {
  zero_memory(memory, bytes);
  asm volatile("" : : "r"(memory) : "memory");
}

/// Asks for a value whose contents the caller is about to write.
struct Uninitialized {};

/// Count numbers, zero by default, in place up to `Limit` bytes.
template <class T, std::size_t Count, std::size_t Limit = 16384, std::size_t Alignment = 32,
          bool InPlace = Count * sizeof(T) <= Limit>
class Storage {
 public:
  Storage() : items_{} {}
  explicit Storage(Uninitialized) {}  // NOLINT(*-member-init)

  T* data() noexcept { return items_; }
  [[nodiscard]] const T* data() const noexcept { return items_; }
  [[nodiscard]] const T* lend() const noexcept { return items_; }
 [[nodiscard]] bool holds_items() const noexcept { return true; }

 private:
  alignas(alignment_for<T>(Count, Alignment)) T items_[Count == 0 ? 1 : Count];
};

/// On the heap. Holding no block means holding zeroes, so a value that was moved from stays whole.
/// Once a caller has the block's address, the block stays with this value, as items in place would.
template <class T, std::size_t Count, std::size_t Limit, std::size_t Alignment>
class Storage<T, Count, Limit, Alignment, false> {
 public:
  Storage() = default;
  explicit Storage(Uninitialized) : items_(allocate<T>(Count)) {}
  Storage(const Storage& other) { *this = other; }
  Storage(Storage&& other) noexcept { *this = std::move(other); }
  Storage& operator=(const Storage& other) {
    if (this == &other || (!holds_items() && !other.holds_items())) return *this;
    if (items_ == nullptr) items_ = allocate<T>(Count);
    __builtin_memcpy(items_, other.data(), Count * sizeof(T));
    return *this;
  }
  Storage& operator=(Storage&& other) noexcept {
    if (this == &other) return *this;
    if (other.lent_ && items_ == nullptr) items_ = try_allocate<T>(Count);
    if ((lent_ || other.lent_) && items_ != nullptr) return *this = other;
    release(std::exchange(items_, std::exchange(other.items_, nullptr)));
    lent_ = std::exchange(other.lent_, false);
    return *this;
  }
  ~Storage() { release(items_); }

  T* data() {
    if (items_ == nullptr) items_ = allocate_zeroes<T>(Count);
    return items_;
  }
  /// For reading now: a later write may go elsewhere.
  [[nodiscard]] const T* data() const noexcept { return holds_items() ? block() : zeroes; }
  [[nodiscard]] bool holds_items() const noexcept { return block() != nullptr; }

  /// The address that a caller may keep. Threads may ask for it at once.
  [[nodiscard]] const T* lend() const {
    if (!holds_items()) {
      T* none = nullptr;
      T* const fresh = allocate_zeroes<T>(Count);
      if (!__atomic_compare_exchange_n(&items_, &none, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        release(fresh);
    }
    __atomic_store_n(&lent_, true, __ATOMIC_RELAXED);
 return block(); }

 private:
  [[nodiscard]] T* block() const noexcept { return __atomic_load_n(&items_, __ATOMIC_ACQUIRE); }

  static inline T zeroes[Count];
  mutable T* items_ = nullptr;
  mutable bool lent_ = false;
};

/// Working memory on the heap. One block of each size is kept for the next call: given back to the system, it
/// would cost a page fault for every page, a third of a large product's time.
template <class T, std::size_t Count>
class HeapScratch {
 public:
  explicit HeapScratch(Uninitialized) : items_(__atomic_exchange_n(&spare, nullptr, __ATOMIC_ACQ_REL)) {
    if (items_ == nullptr) items_ = allocate<T>(Count);
  }
  HeapScratch(const HeapScratch&) = delete;
  HeapScratch& operator=(const HeapScratch&) = delete;
  ~HeapScratch() { release(__atomic_exchange_n(&spare, items_, __ATOMIC_ACQ_REL)); }

  T* data() noexcept { return items_; }

 private:
  static inline T* spare = nullptr;
  T* items_;
};

/// Working memory of one call: on the stack up to `Limit` bytes.
template <class T, std::size_t Count, std::size_t Limit = 32768>
using Scratch = std::conditional_t<Count * sizeof(T) <= Limit, Storage<T, Count, Limit, cache_line>,
                                   HeapScratch<T, Count>>;

/// One entry for each operand of a matrix product, which may have any number of them.
template <class T, int Count>
using OperandTable = Scratch<T, static_cast<std::size_t>(Count), 1024>;

/// A table that `Source::write` fills with `Source::words` words: by the compiler when it is small, else
/// once, on first use. It is never freed, so it serves before and after main. A vector may read one word past
/// its end.
template <class Source>
class Table {
  using Word = typename Source::Word;
  static constexpr auto size = static_cast<std::size_t>(Source::words) + 1;

  struct Words {
    alignas(4) alignas(alignment_for<Word>(size, 32)) Word items[size];
  };
  template <class S>
  static constexpr Words compiled = [] {
    Words words{};
    S::write(words.items);
    return words;
  }();

  [[gnu::cold, gnu::noinline]] static const Word* build_table() {
    Word* words = allocate_zeroes<Word>(size);
    Source::write(words);
    return words;
  }

 public:
  static const Word* get() {
    if constexpr (Source::words <= 6144 && Source::compilable) {
      return compiled<Source>.items;
    } else {
      static const Word* const words = build_table();
      return words;
    }
  }
};

NTT_DETAIL_END
