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

  template <class S>
  static constexpr Words compiled = [] {
    Words words{};
    S::write(words.items);
    return words;
  }();

  NTT_COLD static const Word* build_table() {
    Word* words = allocate_zeroes<Word>(size);
    Source::write(words);
    return words;
  }

 public:
  static const Word* get() {
    if constexpr (Source::words <= most_compiled_words && Source::compilable) {
      return compiled<Source>.items;
    } else {
      static const Word* const words = build_table();
      return words;
    }
  }
};

NTT_DETAIL_END
