// Tables of constants, made by the compiler or on first use.
#pragma once

#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// A table that `Source::write` fills with `Source::words` words: by the compiler when it is small, else
/// once, on first use. It is never freed, so it serves before and after main. A vector may read one word past
/// its end.
template <class Source>
class Table {
  using Word = typename Source::Word;
  static constexpr auto size = static_cast<std::size_t>(Source::words) + 1;
  /// More words would take a compiler past its limit of steps.
  static constexpr int most_compiled_words = 6144;

  struct Words {
    alignas(4) alignas(alignment_for<Word>(size, cache_line)) Word items[size];
  };

  static constexpr Words written() {
    Words words{};
    Source::write(words.items);
    return words;
  }

  template <class Lazy>
  static constexpr Words compiled = Table<Lazy>::written();

  static inline constinit Word* built = nullptr;

  /// Threads that race each build one, and all use the first: a lock could stay held in a forked child.
  NTT_COLD static const Word* build_table() {
    Word* const words = allocate_zeroes<Word>(size);
    Source::write(words);
    if (!claim_atomically(built, words)) release(words);
    return load_atomically(built);
  }

 public:
  static const Word* get() {
    if constexpr (Source::words <= most_compiled_words && Source::compilable) {
      return compiled<Source>.items;
    } else {
      const Word* const words = load_atomically(built);
      return words != nullptr ? words : build_table();
    }
  }
};

NTT_DETAIL_END
