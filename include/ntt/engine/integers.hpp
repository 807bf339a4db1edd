// Taking a caller's integers into a static ring.
#pragma once

#include "ntt/engine/elementwise_calls.hpp"
#include "ntt/engine/numbers.hpp"
#include "ntt/support/storage.hpp"

NTT_DETAIL_BEGIN

/// Numbers that vectors can read where they lie.
template <class Numbers>
concept Loadable = IntegerBuffer<Numbers> && is_loadable<ElementOf<Numbers>>;

template <class RingEngine, class Numbers>
concept OfCoefficients =
    Loadable<Numbers> && is_one_of<ElementOf<Numbers>, std::make_signed_t<typename RingEngine::Coefficient>>;

/// With the range of their type, or the one that the caller promises. A ring that is compiled elsewhere has a
/// kernel for that promise only in its own type.
template <class RingEngine, Loadable Numbers>
auto buffer_of(Numbers& numbers) {
  constexpr Range any = range_of_type<ElementOf<Numbers>>;
  check_promise(numbers, RingEngine::q);
  const auto* const data = std::ranges::data(numbers);
  if constexpr (is_reduced<Numbers> && OfCoefficients<RingEngine, Numbers>) {
    return assume<RingEngine::residues>(reinterpret_cast<const typename RingEngine::Coefficient*>(data));
  } else {
    return assume < is_reduced<Numbers> && !is_elsewhere<RingEngine>
               ? Range{0, smaller(any.hi, RingEngine::residues.hi)}
               : any > (data);
  }
}

/// Residues are copied. Of other numbers, whole granules go through the kernel, and the rest one by one.
template <class RingEngine, class Source>
void reduce_any_count(typename RingEngine::Coefficient* target, Source source, std::size_t count) {
  using Coefficient = typename RingEngine::Coefficient;
  if constexpr (std::is_same_v<Source, Buffer<Coefficient, RingEngine::residues>>) {
    if (count != 0) copy_array(target, source.data(), count * sizeof(Coefficient));
  } else {
    const std::size_t whole = count & ~(ElementwiseCalls<RingEngine>::granule - 1);
    ElementwiseCalls<RingEngine>::reduce(target, source, whole);
    for (std::size_t i = whole; i < count; ++i)
      target[i] = static_cast<Coefficient>(RingEngine::ModuloQ::of(source.data()[i]));
  }
}

/// Reduces up to n numbers, and pads them with zeros. Returns how many there were.
template <class RingEngine, class Numbers>
std::size_t read_numbers(typename RingEngine::Coefficient* target, Numbers& numbers) {
  using T = ElementOf<Numbers>;
  static_assert(extent_of<Numbers> == std::dynamic_extent || extent_of<Numbers> <= RingEngine::n,
                "ntt: this array has more numbers than the ring has coefficients.");
  std::size_t count = 0;
  if constexpr (requires { std::ranges::size(numbers); }) {
    count = static_cast<std::size_t>(std::ranges::size(numbers));
    if (count > RingEngine::n) fail_too_many(count, RingEngine::n);
  }
  if constexpr (Loadable<Numbers>) {
    reduce_any_count<RingEngine>(target, buffer_of<RingEngine>(numbers), count);
    if (count == RingEngine::n) return count;
  } else {
    count = 0;
    std::uint64_t broken = 0;
    for (auto&& item : numbers) {
      if (count == RingEngine::n)
        fail("there are more numbers than a ring of degree ", std::uint64_t{RingEngine::n},
             " has coefficients");
      const auto number = static_cast<T>(item);
      if constexpr (checks_promises && is_reduced<Numbers>) broken |= breaks_promise(number, RingEngine::q);
      target[count++] = static_cast<typename RingEngine::Coefficient>(Residues<RingEngine::q>::of(number));
    }
    if constexpr (checks_promises && is_reduced<Numbers>) check_promise_kept(broken, RingEngine::q);
  }
  zero_memory(target + count, (RingEngine::n - count) * sizeof *target);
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
template <class RingEngine, class F>
void generate_numbers(typename RingEngine::Coefficient* target, F& f) {
  using T = decltype(call_with_index(f, 0));
  if constexpr (is_loadable<T>) {
    constexpr std::size_t strip = smaller<std::size_t>(RingEngine::n, 256);
    OuterScratch<T, strip, RingEngine::wiped> numbers{Uninitialized{}};
    const auto take = [&]<std::size_t Count>(std::size_t first) {
      RingEngine::on_baseline([&]<class Arch>() {
        Arch::vectorize(Tabulate<T, F, Count, RingEngine::n>{numbers.data(), f, first});
      });
      ElementwiseCalls<RingEngine>::reduce(target + first, any_values(numbers.data()), Count);
    };
    for (std::size_t first = 0; first + strip <= RingEngine::n; first += strip)
      take.template operator()<strip>(first);
    if constexpr (RingEngine::n % strip != 0)
      take.template operator()<RingEngine::n % strip>(RingEngine::n - RingEngine::n % strip);
  } else {
    for (std::size_t i = 0; i < RingEngine::n; ++i)
      target[i] =
          static_cast<typename RingEngine::Coefficient>(Residues<RingEngine::q>::of(call_with_index(f, i)));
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
