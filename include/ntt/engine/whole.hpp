// An argument that must be a whole number of 64 bits, whatever type the caller has it in.
#pragma once

#include <concepts>
#include <limits>
#include <optional>

#include "ntt/error.hpp"

namespace NTT_NAMESPACE::detail {

/// Holds a T. It is made from any number, and refuses one that a plain conversion would change.
template <const char* Name, class T = std::uint64_t>
class Whole {
 public:
  template <class Number>
    requires std::convertible_to<const Number&, T> && requires(const Number& number) { +number; }
  NTT_PUBLIC constexpr Whole(const Number& number)  // NOLINT(google-explicit-constructor)
      : value_(checked(+number)) {}

  NTT_PUBLIC constexpr operator T() const noexcept { return value_; }  // NOLINT(google-explicit-constructor)

 private:
  template <class Number>
  NTT_PUBLIC static constexpr T checked(Number number) {
    using Limits = std::numeric_limits<Number>;
    if constexpr (Limits::is_signed) {
      if (number < 0) fail(Name, " is negative");
    }
    if constexpr (std::floating_point<Number>) {
      constexpr int exact_bits = Limits::digits < 63 ? Limits::digits : 63;
      if (!(number < static_cast<Number>(std::uint64_t{1} << exact_bits)))
        fail(Name, " is a floating-point number too large to be exact. Pass an integer.");
      const auto whole = static_cast<std::uint64_t>(number);
      if (static_cast<Number>(whole) < number) fail(Name, " is not a whole number");
      return checked(whole);
    } else {
      constexpr T most = (std::numeric_limits<T>::max)();
      if constexpr (Limits::digits > std::numeric_limits<T>::digits) {
        if (number > static_cast<Number>(most)) fail(Name, " is above ", std::uint64_t{most});
      }
      return static_cast<T>(number);
    }
  }

  T value_;
};

/// The same, or nothing.
template <const char* Name>
struct OptionalWhole : std::optional<std::uint64_t> {
  // NOLINTBEGIN(google-explicit-constructor)
  NTT_PUBLIC constexpr OptionalWhole(std::nullopt_t /*none*/ = std::nullopt) noexcept {}
  template <std::convertible_to<Whole<Name>> Number>
  NTT_PUBLIC constexpr OptionalWhole(const Number& number) : optional(Whole<Name>(number)) {}
  template <class Number>
  NTT_PUBLIC constexpr OptionalWhole(const std::optional<Number>& number)
      : OptionalWhole(number ? OptionalWhole(*number) : OptionalWhole()) {}
  // NOLINTEND(google-explicit-constructor)
};

inline constexpr char the_modulus[] = "the modulus";
inline constexpr char the_degree[] = "the degree";
inline constexpr char the_root[] = "the root";
inline constexpr char the_bound[] = "the bound";
inline constexpr char the_first_term[] = "the first term";
inline constexpr char the_exponent[] = "the exponent";
inline constexpr char the_width[] = "the width";
inline constexpr char the_bits[] = "the number of bits";
inline constexpr char the_primes[] = "the number of primes";

using ModulusArgument = Whole<the_modulus>;
using DegreeArgument = Whole<the_degree, std::size_t>;

}  // namespace NTT_NAMESPACE::detail
