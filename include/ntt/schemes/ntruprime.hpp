// Streamlined NTRU Prime (round 3):
//   Rq = Z_q[x]/(x^p - x - 1), which is a field, and R3 = Z_3[x]/(x^p - x - 1).
// An element of Rq is a Poly, and one of R3 a Ternary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "ntt/ntt.hpp"
#include "ntt/schemes/rounding.hpp"

NTT_DETAIL_BEGIN

template <std::size_t P, std::uint64_t Q, std::size_t Weight, class... Options>
struct SntrupSet {
  template <class... More>
  using With = SntrupSet<P, Q, Weight, Options..., More...>;

  using Ring = ntt::Ring<Q, P, Trinomial<1, -1, -1>, Options...>;
  using Poly = ntt::Poly<Ring>;
  using Ternary = ntt::Small<Ring, 1>;

  /// The non-zero coefficients of f and r, which the specification calls short.
  static constexpr std::size_t weight = Weight;

  [[nodiscard]] static Poly rq_mul(const Poly& a, const Ternary& t) { return a * t; }

  /// Only zero has no reciprocal; it gives zero.
  [[nodiscard]] static Poly rq_inverse(const Poly& a) {
    auto result = Access::blank<Poly>();
    invert_modulo_trinomial<Ring>(Access::data(result), Access::data(a));
    return result;
  }

  /// Each centred coefficient goes to the nearest multiple of 3.
  [[nodiscard]] static Poly round(const Poly& a) {
    return mapped<Ring, std::int32_t>(eltwise::NearestMultipleOf3{}, a);
  }

  /// The centred coefficients, modulo 3.
  [[nodiscard]] static Ternary to_r3(const Poly& a) { return Ternary::clamp(a - round(a)); }

  /// The integer product's coefficients are at most 2p < q/2 in size, so Rq holds them exactly.
  [[nodiscard]] static Ternary r3_mul(const Ternary& a, const Ternary& b) {
    static_assert(4 * P < Q);
    return to_r3(rq_mul(a, b));
  }

  /// Nothing where g is no unit of R3, and key generation must draw another. That is all that this reveals.
  [[nodiscard]] static std::optional<Ternary> r3_inverse(const Ternary& g) {
    const auto inverse = ntt::reciprocal(Poly3::generate([&g](std::size_t i) { return g.centered(i); }));
    if (!inverse) return std::nullopt;
    return Ternary::clamp(Poly::generate([&inverse](std::size_t i) { return inverse->centered(i); }));
  }

  /// h = g / (3 f).
  [[nodiscard]] static Poly public_key(const Ternary& f, const Ternary& g) {
    return rq_mul(rq_inverse(f * 3), g);
  }

  [[nodiscard]] static Poly encrypt(const Ternary& r, const Poly& h) { return round(rq_mul(h, r)); }

  /// r, from its ciphertext. A result of another weight is replaced by `weight` ones and then zeros, and that
  /// is not revealed.
  [[nodiscard]] static Ternary decrypt(const Poly& c, const Ternary& f, const Ternary& g_inverse) {
    const Poly r = r3_mul(to_r3(rq_mul(c, f) * 3), g_inverse);
    std::uint32_t excess = 0 - std::uint32_t{Weight};
    for (std::size_t i = 0; i < P; ++i) excess += static_cast<std::uint32_t>(r.centered(i)) & 1;
    const std::uint32_t wrong = opaque((excess | (0 - excess)) >> 31);
    const Poly ones = Poly::generate([](std::size_t i) { return i < Weight ? 1 : 0; });
    return Ternary::clamp(r + (ones - r) * wrong);
  }

 private:
  using Poly3 = ntt::Poly<ntt::Ring<3, P, Trinomial<1, -1, -1>>>;
};

NTT_DETAIL_END

namespace NTT_NAMESPACE::schemes {

using Sntrup653 = detail::SntrupSet<653, 4621, 288>;
using Sntrup761 = detail::SntrupSet<761, 4591, 286>;
using Sntrup857 = detail::SntrupSet<857, 5167, 322>;

}  // namespace NTT_NAMESPACE::schemes
