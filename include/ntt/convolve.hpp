// Plain convolution: the product of two polynomials, with no wrapping, modulo any number or exactly.
// Operands are contiguous ranges of built-in integers, with any values. A result has size(a) + size(b) - 1
// terms, at most 2^25, and none if an operand is empty.
//
// `Lazy` is not for callers to name: it keeps the kernels from being compiled until they are used.
#pragma once

#include <vector>

#include "ntt/dynamic/arguments.hpp"
#include "ntt/dynamic/entries.hpp"
#include "ntt/engine/diagnostics.hpp"
#include "ntt/engine/whole.hpp"

NTT_DETAIL_BEGIN

inline constexpr std::size_t longest_convolution = 2 * degree_limit;

inline std::size_t checked_terms(std::size_t a, std::size_t b) {
  if (a == 0 || b == 0) return 0;
  constexpr std::size_t limit = longest_convolution;
  if (a > limit || b > limit || a + b - 1 > limit) {
    fail("a convolution has at most ", std::uint64_t{limit}, " terms, too few for lengths ", std::uint64_t{a},
         " and ", std::uint64_t{b});
  }
  return a + b - 1;
}

/// A q of 0 is 2^64.
template <class T, class Lazy>
std::vector<T> convolved(const Input& a, const Input& b, std::uint64_t q) {
  check_holds_results<T>(q, false);
  // A std::vector<bool> has no array to write.
  std::vector<std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>> result(
      checked_terms(a.size, b.size));
  if (!result.empty())
    Entries<Lazy>::convolve({result.data(), result.size(), sizeof result[0], false}, a, b, q, 0);
  if constexpr (std::is_same_v<T, bool>) {
    std::vector<bool> bits(result.begin(), result.end());
    if (!result.empty()) wipe_memory(result.data(), result.size());
    return bits;
  } else {
    return result;
  }
}

/// The largest size among the numbers, or 2^64 - 1 if it is larger.
template <class T>
std::uint64_t largest_magnitude(const T* numbers, std::size_t count) {
  T low{};
  T high{};
  for (std::size_t i = 0; i < count; ++i) {
    low = smaller(low, numbers[i]);
    high = larger(high, numbers[i]);
  }
  constexpr std::uint64_t most = ~std::uint64_t{0};
  if constexpr (sizeof(T) > 8) {
    if (high > T{most} || (low != 0 && low < T{0} - T{most})) return most;
  }
  return larger(static_cast<std::uint64_t>(high), 0 - static_cast<std::uint64_t>(+low));
}

/// What no term of the result can pass. It must be below 2^63.
inline std::uint64_t checked_exact_bound(std::uint64_t a, std::uint64_t b, std::size_t terms) {
  const Int bound = saturating_product(saturating_product(a, b), terms);
  if (bound >= power_of_two(63)) {
    fail("an exact convolution could overflow: ", std::uint64_t{terms}, " products of a ",
         static_cast<std::uint64_t>(bit_length(a)), "-bit and a ", static_cast<std::uint64_t>(bit_length(b)),
         "-bit number may reach 2^63");
  }
  return static_cast<std::uint64_t>(bound);
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

/// Residues in [0, modulus), for any modulus from 2 up. They have a's element type, which must hold them.
template <detail::IntegerBuffer A, detail::IntegerBuffer B, class Lazy = void>
[[nodiscard]] NTT_PUBLIC std::vector<detail::ElementOf<A>> convolve(A&& a, B&& b,
                                                                    detail::ModulusArgument modulus) {
  detail::check_modulus(modulus);
  return detail::convolved<detail::ElementOf<A>, Lazy>(detail::input_of(a, modulus),
                                                       detail::input_of(b, modulus), modulus);
}

/// The same, with the modulus and the element type checked by the compiler.
template <std::uint64_t Q, detail::IntegerBuffer A, detail::IntegerBuffer B>
[[nodiscard]] NTT_PUBLIC std::vector<detail::ElementOf<A>> convolve(A&& a, B&& b) {
  using T = detail::ElementOf<A>;
  if constexpr (Q < 2) {
    static_assert(detail::possible<detail::Modulus<Q>>,
                  "ntt: the modulus must be at least 2. For 2^64, use convolve_wrapping.");
  } else if constexpr (!detail::holds_results<T>(Q, false)) {
    static_assert(detail::possible<detail::Modulus<Q>, T>,
                  "ntt: the output type is too narrow to hold q - 1.");
  } else {
    return ntt::convolve(a, b, Q);
  }
}

/// Modulo 2^64.
template <detail::IntegerBuffer A, detail::IntegerBuffer B, class Lazy = void>
[[nodiscard]] NTT_PUBLIC std::vector<std::uint64_t> convolve_wrapping(A&& a, B&& b) {
  return detail::convolved<std::uint64_t, Lazy>(detail::input_of(a, 0), detail::input_of(b, 0), 0);
}

/// Only size(out) terms, from term `first` on. Terms past the product's end are
/// zero. The output may overlap an operand.
template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B, class Lazy = void>
NTT_PUBLIC void convolve_into(Out&& out, A&& a, B&& b, detail::ModulusArgument modulus,
                              detail::Whole<detail::the_first_term, std::size_t> first = 0) {
  detail::check_modulus(modulus);
  const detail::Input x = detail::input_of(a, modulus);
  const detail::Input y = detail::input_of(b, modulus);
  detail::checked_terms(x.size, y.size);
  detail::Entries<Lazy>::convolve(detail::output_of(out, modulus), x, y, modulus, first);
}

/// Over the integers. It is an error when max|a| max|b| min(sizes) reaches 2^63. NOT in constant time.
template <detail::IntegerBuffer A, detail::IntegerBuffer B, class Lazy = void>
[[nodiscard]] NTT_PUBLIC std::vector<long long> convolve(A&& a, B&& b) {
  const auto a_size = static_cast<std::size_t>(std::ranges::size(a));
  const auto b_size = static_cast<std::size_t>(std::ranges::size(b));
  const std::size_t terms = detail::checked_terms(a_size, b_size);
  if (terms == 0) return {};
  const std::uint64_t bound = detail::checked_exact_bound(
      detail::largest_magnitude(std::ranges::data(a), a_size),
      detail::largest_magnitude(std::ranges::data(b), b_size), detail::smaller(a_size, b_size));
  std::vector<long long> result(terms);
  detail::Entries<Lazy>::convolve_exactly(result.data(), detail::input_at(std::ranges::data(a), a_size),
                                          detail::input_at(std::ranges::data(b), b_size), bound);
  return result;
}

NTT_REFUSE_POINTERS(std::vector<long long> convolve)
NTT_REFUSE_POINTERS(void convolve_into)

}  // namespace NTT_NAMESPACE
