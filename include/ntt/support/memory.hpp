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
inline void release(void* memory) noexcept { ::operator delete(memory, std::align_val_t{cache_line}); }

inline void zero_memory(void* memory, std::size_t bytes) noexcept { __builtin_memset(memory, 0, bytes); }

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
  [[nodiscard]] bool holds_items() const noexcept { return true; }

 private:
  alignas(alignment_for<T>(Count, Alignment)) T items_[Count == 0 ? 1 : Count];
};

/// On the heap. Holding nothing means holding zeroes, so a value that was moved from stays whole.
template <class T, std::size_t Count, std::size_t Limit, std::size_t Alignment>
class Storage<T, Count, Limit, Alignment, false> {
 public:
  Storage() = default;
  explicit Storage(Uninitialized) : items_(allocate<T>(Count)) {}
  Storage(const Storage& other) { *this = other; }
  Storage(Storage&& other) noexcept : items_(std::exchange(other.items_, nullptr)) {}
  Storage& operator=(const Storage& other) {
    if (this == &other || (items_ == nullptr && other.items_ == nullptr)) return *this;
    if (items_ == nullptr) items_ = allocate<T>(Count);
    __builtin_memcpy(items_, other.data(), Count * sizeof(T));
    return *this;
  }
  Storage& operator=(Storage&& other) noexcept {
    if (this != &other) release(std::exchange(items_, std::exchange(other.items_, nullptr)));
    return *this;
  }
  ~Storage() { release(items_); }

  T* data() {
    if (items_ == nullptr) {
      items_ = allocate<T>(Count);
      zero_memory(items_, Count * sizeof(T));
    }
    return items_;
  }
  [[nodiscard]] const T* data() const noexcept { return items_ != nullptr ? items_ : zeroes; }
  [[nodiscard]] bool holds_items() const noexcept { return items_ != nullptr; }

 private:
  static inline T zeroes[Count];
  T* items_ = nullptr;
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
    Word* words = allocate<Word>(size);
    zero_memory(words, size * sizeof(Word));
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
