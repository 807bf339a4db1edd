// Accumulator: a sum of any number of products.
#pragma once

#include <optional>
#include <utility>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// Terms gather in `Pending`, which is quick to add to but holds only so many. When it is full they settle
/// into a `Total`, which has +=. Pending has:
///
///   take(term...)   adds the term, or answers that there is no room. An empty one always has room
///   write(total)    its sum
///   clear()
template <class Pending, class Total>
class Accumulator {
 public:
  template <class... Term>
  void add(const Term&... term) {
    while (!pending_.take(term...)) settle();
  }

  /// The part that has settled, for adding a term that Pending cannot take at all.
  Total& settled() { return settled_ ? *settled_ : settled_.emplace(); }

  void write(Total& total) const {
    pending_.write(total);
    if (settled_) total += *settled_;
  }

 private:
  NTT_NOINLINE void settle() {
    Total total;
    write(total);
    settled_ = std::move(total);
    pending_.clear();
  }

  Pending pending_;
  std::optional<Total> settled_;
};

NTT_DETAIL_END
