// Products and transforms on the caller's own buffers: contiguous ranges of n built-in integers.
// They take any alignment and any values, and give results in [0, q). An output may overlap an input.
#pragma once

#include "ntt/engine/integers.hpp"
#include "ntt/ring.hpp"

NTT_DETAIL_BEGIN

template <class Numbers>
concept OutputBuffer =
    IntegerBuffer<Numbers> && requires(Numbers& numbers) { *std::ranges::data(numbers) = {}; };

template <class T>
inline constexpr std::uint64_t largest_of = sizeof(T) > 8
                                                ? ~std::uint64_t{0}
                                                : static_cast<std::uint64_t>(std::numeric_limits<T>::max());

/// A private copy of a buffer's residues. A call reads all its inputs this way before it writes anything.
template <class R>
class Copy {
  using S = EngineOf<R>;
  using Coefficient = typename R::Coefficient;

 public:
  Copy() : storage_(Uninitialized{}) {}
  template <IntegerBuffer Numbers>
  explicit Copy(Numbers& numbers) : Copy() {
    check_length(std::ranges::size(numbers), R::degree);
    read_numbers<S>(data(), numbers);
  }

  Coefficient* data() { return storage_.data(); }

  template <class Numbers>
  void write(Numbers& numbers) {
    using T = ElementOf<Numbers>;
    if constexpr (largest_of<T> < R::modulus - 1) {
      static_assert(possible<Modulus<R::modulus>, T>, "ntt: the output type is too narrow to hold q - 1.");
    }
    check_length(std::ranges::size(numbers), R::degree);
    T* target = std::ranges::data(numbers);
    const Coefficient* source = data();
    if constexpr (sizeof(T) == sizeof(Coefficient)) {
      __builtin_memcpy(target, source, R::degree * sizeof(T));
    } else {
      for (std::size_t i = 0; i < R::degree; ++i) target[i] = static_cast<T>(source[i]);
    }
  }

 private:
  Scratch<Coefficient, R::degree, 4096> storage_;
};

template <class R>
constexpr bool needs_transform() {
  if constexpr (!R::has_transform) {
    static_assert(possible<Modulus<R::modulus>, Degree<R::degree>>,
                  "ntt: this ring has no transform. Use multiply, or a Spectrum (docs/errors.md).");
  }
  return R::has_transform;
}

/// Multiplies one standard transform by another, which it spoils.
template <class R>
void multiply_standard(Copy<R>& a, Copy<R>& b) {
  using S = EngineOf<R>;
  // In a complete transform the order of the values makes no difference.
  constexpr bool ordered = standard_factorization(S::q, S::n, S::cyclic).block > 1;
  if constexpr (ordered) {
    S::with_spectrum([&]<class Transforms>() {
      Transforms::template reorder<false>(a.data());
      Transforms::template reorder<false>(b.data());
    });
  }
  S::template multiply_one<pointwise>(a.data(), a.data(), b.data());
  if constexpr (ordered)
    S::with_spectrum([&]<class Transforms>() { Transforms::template reorder<true>(a.data()); });
}

NTT_DETAIL_END

namespace ntt {

template <class R, detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply(Out&& out, A&& a, B&& b) {
  detail::Copy<R> x(a);
  detail::Copy<R> y(b);
  detail::Copy<R> product;
  detail::EngineOf<R>::multiply_one(product.data(), x.data(), y.data());
  product.write(out);
}

/// In place, to the standard transform.
template <class R, detail::OutputBuffer Data>
NTT_PUBLIC void forward(Data&& data) {
  if constexpr (detail::needs_transform<R>()) {
    detail::Copy<R> x(data);
    detail::EngineOf<R>::with_spectrum([&]<class Transforms>() {
      Transforms::template forward<detail::Operand{}, 1>(x.data(), x.data());
      Transforms::template reorder<true>(x.data());
    });
    x.write(data);
  }
}

/// In place, from the standard transform.
template <class R, detail::OutputBuffer Data>
NTT_PUBLIC void inverse(Data&& data) {
  if constexpr (detail::needs_transform<R>()) {
    detail::Copy<R> x(data);
    detail::EngineOf<R>::with_spectrum([&]<class Transforms>() {
      Transforms::template reorder<false>(x.data());
      Transforms::inverse(x.data(), x.data());
    });
    x.write(data);
  }
}

/// The product of two standard transforms.
template <class R, detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply_values(Out&& out, A&& a, B&& b) {
  if constexpr (detail::needs_transform<R>()) {
    detail::Copy<R> x(a);
    detail::Copy<R> y(b);
    detail::multiply_standard(x, y);
    x.write(out);
  }
}

/// Adds the product of two standard transforms to a third.
template <class R, detail::OutputBuffer Sum, detail::IntegerBuffer A, detail::IntegerBuffer B>
NTT_PUBLIC void multiply_add_values(Sum&& sum, A&& a, B&& b) {
  if constexpr (detail::needs_transform<R>()) {
    detail::Copy<R> total(sum);
    detail::Copy<R> x(a);
    detail::Copy<R> y(b);
    detail::multiply_standard(x, y);
    detail::EngineOf<R>::map(detail::eltwise::Add{}, total.data(), total.data(), x.data());
    total.write(sum);
  }
}

/// Swaps each element with the one whose index has the same bits in the opposite order.
/// The length must be a power of two.
template <class Items>
  requires requires(Items& items) { std::ranges::begin(items)[std::ranges::ssize(items)]; }
NTT_PUBLIC constexpr void bit_reverse(Items&& items) {
  const auto size = static_cast<std::uint64_t>(std::ranges::size(items));
  if ((size & (size - 1)) != 0)
    detail::fail("bit_reverse needs a length that is a power of two, but got ", size);
  const auto first = std::ranges::begin(items);
  using Index = std::iter_difference_t<decltype(first)>;
  for (std::uint64_t i = 1, j = 0; i < size; ++i) {
    std::uint64_t bit = size >> 1;
    for (; (j & bit) != 0; bit >>= 1) j ^= bit;
    j |= bit;
    if (i < j) std::ranges::iter_swap(first + static_cast<Index>(i), first + static_cast<Index>(j));
  }
}

}  // namespace ntt
