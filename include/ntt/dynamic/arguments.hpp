// Checking a caller's arguments, and erasing their types.
#pragma once

#include <optional>

#include "ntt/dynamic/interface.hpp"
#include "ntt/engine/numbers.hpp"
#include "ntt/plan/ring_shape.hpp"

NTT_DETAIL_BEGIN

inline void check_modulus(std::uint64_t q) {
  if (check_size(q, false, 1).refused()) fail("the modulus must be at least 2, but is ", q);
}

/// Checks a ring's numbers. Returns the root of its standard transform, or 0 if it has none.
NTT_COLD inline std::uint64_t build_root(std::uint64_t q, bool wraps, std::size_t n, bool is_cyclic,
                                         std::optional<std::uint64_t> named) {
  if (!wraps) check_modulus(q);
  if (check_size(q, wraps, n).refused())
    fail("the degree must be from 1 to ", degree_limit, ", but is ", std::uint64_t{n});
  const RingShape ring{q, static_cast<int>(n), is_cyclic ? cyclic : negacyclic, named.has_value(),
                       named.value_or(0)};
  const PlanError error = check_shape(ring);
  if (error.code == ErrorCode::root_order)
    fail("the root ", ring.root, " is not a residue of order ", error.wanted, " modulo ", q);
  if (error.code == ErrorCode::root_not_principal)
    fail("no power of the root ", ring.root, " is -1 modulo the composite ", q,
         ", so its transform has no inverse");
  if (error.refused())
    fail("a root needs a transform, and there is none for q = ", q, ", n = ", std::uint64_t{n});
  return has_transform(ring) ? standard_root(ring) : 0;
}

template <Integer T>
Input input_at(const T* numbers, std::size_t size, bool reduced = false) {
  return {numbers, size, sizeof(T), std::numeric_limits<T>::is_signed, reduced};
}

template <IntegerBuffer Numbers>
Input input_of(Numbers& numbers, std::uint64_t q) {
  check_promise(numbers, q);
  return input_at(std::ranges::data(numbers), static_cast<std::size_t>(std::ranges::size(numbers)),
                  is_reduced<Numbers>);
}

template <class T>
void check_holds_results([[maybe_unused]] std::uint64_t q, [[maybe_unused]] bool centered) {
  if constexpr (sizeof(T) <= 8) {
    constexpr auto largest = static_cast<std::uint64_t>(range_of_type<T>.hi);
    if (holds_results<T>(q, centered)) return;
    if (q == 0) fail("the output type holds at most ", largest, ", too narrow for the modulus 2^64");
    fail("the output type holds at most ", largest, ", too narrow for the modulus ", q);
  }
}

template <OutputBuffer Numbers>
Output output_of(Numbers& numbers, std::uint64_t q) {
  check_signedness<Numbers>();
  check_holds_results<ElementOf<Numbers>>(q, is_centered<Numbers>);
  return {std::ranges::data(numbers), static_cast<std::size_t>(std::ranges::size(numbers)),
          sizeof(ElementOf<Numbers>), is_centered<Numbers>};
}

/// One call on a ring or a modulus. If that is wiped, the stack that the call used is cleared when this ends.
template <class Calls>
struct OneCall {  // NOLINT(*-special-member-functions): it is only ever a temporary
  const Calls* calls;
  bool wiped;

  const Calls* operator->() const { return calls; }
  ~OneCall() {
    if (wiped) calls->wipe_stack();
  }
};

/// Finds items by their index, in a time that grows with the distance from the last one found.
template <class Items>
class ItemFinder {
 public:
  explicit ItemFinder(Items& items) : first_(std::ranges::begin(items)), place_(first_) {}

  decltype(auto) operator[](std::size_t index) {
    if (!std::bidirectional_iterator<Iterator> && index < index_) {
      place_ = first_;
      index_ = 0;
    }
    std::ranges::advance(place_, static_cast<Distance>(index) - static_cast<Distance>(index_));
    index_ = index;
    return *place_;
  }

 private:
  using Iterator = decltype(std::ranges::begin(std::declval<Items&>()));
  using Distance = std::iter_difference_t<Iterator>;
  static_assert(std::is_lvalue_reference_v<ItemOf<Items>> ||
                    std::ranges::enable_borrowed_range<std::remove_cvref_t<ItemOf<Items>>>,
                "ntt: a dot product's range must refer to its operands, not make them (docs/errors.md).");

  Iterator first_;
  Iterator place_;
  std::size_t index_ = 0;
};

/// Two such ranges, whose items `Erase` turns into operands.
template <class Left, class Right, class Erase>
class PairsOf {
 public:
  PairsOf(Left& left, Right& right, Erase erase)
      : left_(left),
        right_(right),
        erase_(erase),
        count_(common_length(static_cast<std::size_t>(std::ranges::distance(left)),
                             static_cast<std::size_t>(std::ranges::distance(right)))) {}

  /// They refer to this object.
  [[nodiscard]] auto pairs() const { return Pairs<decltype(at(this, 0, false))>{count_, this, &at}; }

 private:
  template <class Items>
  [[nodiscard]] auto item(ItemFinder<Items>& items, std::size_t index) const {
    auto&& operand = items[index];
    return erase_(operand);
  }

  static auto at(const void* self, std::size_t index, bool right) {
    const auto& both = *static_cast<const PairsOf*>(self);
    return right ? both.item(both.right_, index) : both.item(both.left_, index);
  }

  mutable ItemFinder<Left> left_;
  mutable ItemFinder<Right> right_;
  Erase erase_;
  std::size_t count_;
};

NTT_DETAIL_END
