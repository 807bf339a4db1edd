// LAC (version v3a): Z_251[x]/(x^n + 1), with ternary secrets of fixed weight.
#pragma once

#include <cstddef>

#include "ntt/ntt.hpp"

NTT_DETAIL_BEGIN

template <std::size_t N, std::size_t Weight, std::size_t MessageBytes, unsigned Errors, class... Options>
struct LacSet {
  template <class... More>
  using With = LacSet<N, Weight, MessageBytes, Errors, Options..., More...>;

  using Ring = ntt::Ring<251, N, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Ternary = ntt::Small<Ring, 1>;

  /// The non-zero coefficients of a secret or an error: half are 1, half -1.
  static constexpr std::size_t weight = Weight;
  static constexpr std::size_t message_bytes = MessageBytes;
  /// The wrong bits that the BCH code corrects.
  static constexpr unsigned correctable_errors = Errors;

  /// For any ternary s, of whatever weight.
  [[nodiscard]] static Poly multiply(const Poly& a, const Ternary& s) { return a * s; }
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using Lac128 = detail::LacSet<512, 256, 16, 8>;
using Lac192 = detail::LacSet<1024, 256, 32, 8>;
using Lac256 = detail::LacSet<1024, 384, 32, 20>;

}  // namespace NTT_NAMESPACE::schemes
