// What a field means: the steps between it and a coefficient, on unsigned words.
#pragma once

#include "ntt/kernel/residues.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

namespace eltwise {

/// The residue of top - x. The top is a public residue.
struct FromTop {
  std::uint64_t top;

  template <class Math>
  auto operator()(const Math& math, const auto& x) const {
    const auto word = static_cast<typename Math::Word>(top);
    return math.canonical(math.difference(math.broadcast(assume<Math::residues>(&word)), math.canonical(x)));
  }
};

/// The low D bits of a step's residue. The caller has seen to it that there are no others.
template <int D, class Step>
struct Fitted {
  Step step;

  auto operator()(const auto& math, const auto& x) const {
    const auto residue = step(math, x);
    if constexpr (decltype(residue)::range.hi < power_of_two(D)) {
      return residue;
    } else {
      return math.template low_bits<D>(residue);
    }
  }
};

/// A step's residue, for finding the largest.
template <class Step>
struct ResidueOf {
  Step step;
  auto operator()(const auto& math, std::ptrdiff_t, const auto& x) const {
    return math.canonical(step(math, x));
  }
};

/// The nearest integer to 2^D x / q, halves up, modulo 2^D.
template <int D>
struct Compress {
  template <class Math>
  auto operator()(const Math& math, const auto& x) const {
    constexpr std::uint64_t q = Math::model.q;
    constexpr int dropped = bit_length(q - 1) - D;
    if constexpr (divides_word(q) && dropped == 0) {
      return x;
    } else if constexpr (divides_word(q)) {
      const auto half = math.template low_bits<1>(math.template shift_right<dropped - 1>(x));
      return math.template low_bits<D>(math.add(math.template shift_right<dropped>(x), half));
    } else if constexpr (leaves_room(q)) {
      return math.template low_bits<D>(math.template rounded_ratio<power_of_two(D), q>(x));
    } else {
      return math.template binary_fraction<D>(x);
    }
  }
};

/// The nearest integer to q y / 2^D, halves up, where y is the low D bits.
template <int D>
struct Decompress {
  template <class X>
  auto operator()(const auto& math, const X& x) const {
    if constexpr (X::range.hi < power_of_two(D)) {
      return math.template fraction_of_modulus<D>(x);
    } else {
      return math.template fraction_of_modulus<D>(math.template low_bits<D>(x));
    }
  }
};

/// The ones among the low Eta bits, less those among the next Eta.
template <int Eta>
struct Binomial {
  auto operator()(const auto& math, const auto& x) const { return math.template difference_of_ones<Eta>(x); }
};

}  // namespace eltwise

NTT_KERNEL_END
NTT_DETAIL_END
