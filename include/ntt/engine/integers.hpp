// Taking a caller's integers into a static ring.
#pragma once

#include "ntt/engine/numbers.hpp"
#include "ntt/kernel/residues.hpp"
#include "ntt/support/storage.hpp"

NTT_DETAIL_BEGIN

/// Numbers that vectors can read where they lie.
template <class Numbers>
concept Loadable = IntegerBuffer<Numbers> && is_loadable<ElementOf<Numbers>>;

/// With the range of their type, or the one that the caller promises.
template <class S, Loadable Numbers>
auto buffer_of(Numbers& numbers) {
  constexpr Range any = range_of_type<ElementOf<Numbers>>;
  check_promise(numbers, S::q);
  return assume<is_reduced<Numbers> ? Range{0, smaller(any.hi, S::residues.hi)} : any>(
      std::ranges::data(numbers));
}

/// Reduces up to n numbers, and pads them with zeros. Returns how many there were.
template <class S, class Numbers>
std::size_t read_numbers(typename S::Coefficient* target, Numbers& numbers) {
  using T = ElementOf<Numbers>;
  std::size_t count = 0;
  if constexpr (requires { std::ranges::size(numbers); }) {
    count = static_cast<std::size_t>(std::ranges::size(numbers));
    if (count > S::n) fail_too_many(count, S::n);
  }
  if constexpr (Loadable<Numbers>) {
    if (count == S::n) {
      S::reduce(target, buffer_of<S>(numbers));
      return count;
    }
    S::template reduce<0>(target, buffer_of<S>(numbers), count);
  } else {
    count = 0;
    std::uint64_t broken = 0;
    for (auto&& item : numbers) {
      if (count == S::n)
        fail("there are more numbers than a ring of degree ", std::uint64_t{S::n}, " has coefficients");
      const auto number = static_cast<T>(item);
      if constexpr (checks_promises && is_reduced<Numbers>) broken |= breaks_promise(number, S::q);
      target[count++] = static_cast<typename S::Coefficient>(Residues<S::q>::of(number));
    }
    if constexpr (checks_promises && is_reduced<Numbers>) check_promise_kept(broken, S::q);
  }
  zero_memory(target + count, (S::n - count) * sizeof *target);
  return count;
}

/// An index is below 2^24, so f may take it as an int without a warning.
template <class F>
NTT_ALWAYS_INLINE inline auto call_with_index(F& f, std::size_t i) {
  NTT_ALLOW_CONVERSIONS_BEGIN
  return f(std::size_t{i});  // NOLINT(*-narrowing-conversions)
  NTT_WARNINGS_END
}

/// Writes f(first) and on, to `Count` numbers. A loop of fixed length, with no reduction in it and indices
/// known to be below N, is one that compilers turn into vector code.
template <class T, class F, std::size_t Count, std::size_t N>
struct Tabulate {
  T* numbers;
  F& f;
  std::size_t first;

  NTT_ALWAYS_INLINE void operator()() const { run(numbers, f, Count == N ? 0 : smaller(first, N - Count)); }
  NTT_ALWAYS_INLINE static void run(T* NTT_RESTRICT target, F& f, std::size_t first) {
    for (std::size_t i = 0; i < Count; ++i) target[i] = call_with_index(f, first + i);
  }
};

/// Coefficient i is f(i), for i from 0 up.
template <class S, class F>
void generate_numbers(typename S::Coefficient* target, F& f) {
  using T = decltype(call_with_index(f, 0));
  if constexpr (is_loadable<T>) {
    constexpr std::size_t strip = smaller<std::size_t>(S::n, 256);
    OuterScratch<T, strip, S::wiped> numbers{Uninitialized{}};
    const auto take = [&]<std::size_t Count>(std::size_t first) {
      S::on_baseline(
          [&]<class Arch>() { Arch::vectorize(Tabulate<T, F, Count, S::n>{numbers.data(), f, first}); });
      S::template reduce<Count>(target + first, any_values(numbers.data()));
    };
    for (std::size_t first = 0; first + strip <= S::n; first += strip) take.template operator()<strip>(first);
    if constexpr (S::n % strip != 0) take.template operator()<S::n % strip>(S::n - S::n % strip);
  } else {
    for (std::size_t i = 0; i < S::n; ++i)
      target[i] = static_cast<typename S::Coefficient>(Residues<S::q>::of(call_with_index(f, i)));
  }
}

/// One number between braces, of any integer type.
template <std::uint64_t Q>
struct Literal {
  template <Integer T>
  Literal(T number) : residue(Residues<Q>::of(number)) {}  // NOLINT(google-explicit-constructor)
  std::uint64_t residue;
};

NTT_DETAIL_END
