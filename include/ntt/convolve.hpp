// Plain convolution: the product of two polynomials, with no wrapping, modulo any number or exactly.
// Operands are contiguous ranges of built-in integers, with any values. A result has size(a) + size(b) - 1
// terms, at most 2^24, and none if an operand is empty.
#pragma once

#include <vector>

#include "ntt/dynamic/exact.hpp"
#include "ntt/engine/diagnostics.hpp"

NTT_DETAIL_BEGIN

inline std::size_t checked_terms(std::size_t a, std::size_t b) {
  if (a == 0 || b == 0) return 0;
  constexpr std::size_t limit = longest_product;
  if (a > limit || b > limit || a + b - 1 > limit) {
    fail("a convolution has at most ", std::uint64_t{limit}, " terms, too few for lengths ", std::uint64_t{a},
         " and ", std::uint64_t{b});
  }
  return a + b - 1;
}

NTT_DETAIL_END

namespace ntt {

/// Residues in [0, modulus), for 2 <= modulus < 2^62. They have a's element type, which must hold them.
/// `Arch` is not for callers to name: it keeps the kernels from being compiled until they are used.
template <detail::IntegerBuffer A, detail::IntegerBuffer B, class Arch = detail::RuntimeArch>
[[nodiscard]] NTT_PUBLIC std::vector<detail::ElementOf<A>> convolve(A&& a, B&& b, std::uint64_t modulus) {
  detail::check_modulus(modulus);
  detail::check_holds_residues<detail::ElementOf<A>>(modulus);
  const detail::Input x = detail::input_of(a);
  const detail::Input y = detail::input_of(b);
  std::vector<detail::ElementOf<A>> result(detail::checked_terms(x.size, y.size));
  if (result.empty()) return result;
  detail::Convolution<Arch>::build_tables(modulus, x.size, y.size)
      .run(detail::output_of(result.data(), result.size()), x, y);
  return result;
}

/// The same, with the modulus and the element type checked by the compiler.
template <std::uint64_t Q, detail::IntegerBuffer A, detail::IntegerBuffer B>
[[nodiscard]] NTT_PUBLIC std::vector<detail::ElementOf<A>> convolve(A&& a, B&& b) {
  using T = detail::ElementOf<A>;
  if constexpr (Q < 2 || Q >= detail::lazy_limit) {
    static_assert(detail::possible<detail::Modulus<Q>>,
                  "ntt: the modulus must be at least 2 and below 2^62.");
  } else if constexpr (sizeof(T) < 8 && static_cast<std::uint64_t>(std::numeric_limits<T>::max()) < Q - 1) {
    static_assert(detail::possible<detail::Modulus<Q>, T>,
                  "ntt: the output type is too narrow to hold q - 1.");
  } else {
    return ntt::convolve(a, b, Q);
  }
}

/// Over the integers. It is an error when max|a| max|b| min(sizes) reaches 2^63. NOT in constant time.
template <detail::IntegerBuffer A, detail::IntegerBuffer B, class Arch = detail::RuntimeArch>
[[nodiscard]] NTT_PUBLIC std::vector<long long> convolve(A&& a, B&& b) {
  const detail::Input x = detail::input_of(a);
  const detail::Input y = detail::input_of(b);
  const std::size_t terms = detail::checked_terms(x.size, y.size);
  if (terms == 0) return {};
  const std::uint64_t bound = detail::checked_exact_bound(
      detail::largest_magnitude(std::ranges::data(a), x.size),
      detail::largest_magnitude(std::ranges::data(b), y.size), detail::smaller(x.size, y.size));
  std::vector<long long> result(terms);
  detail::convolve_exactly<Arch>(result.data(), x, y, bound);
  return result;
}

}  // namespace ntt
