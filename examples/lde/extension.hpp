// The low-degree extension of a STARK prover: from a polynomial's values on a subgroup to its values on a
// coset of the subgroup of twice the size.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include <span>
#include <stdexcept>

namespace lde {

template <class Word>
struct Field {
  Word q, generator;
  Word root;  ///< of order 2^two_adicity, as Plonky3 has it
  unsigned two_adicity;

  [[nodiscard]] Word product(Word a, Word b) const {
    return ntt::convolve(std::array{a}, std::array{b}, q)[0];
  }

  /// Of order n, a power of two.
  [[nodiscard]] Word root_of_order(std::size_t n) const {
    Word power = root;
    for (std::uint64_t order = std::uint64_t{1} << two_adicity; order > n; order /= 2)
      power = product(power, power);
    return power;
  }
};

inline constexpr Field<std::uint32_t> babybear{2013265921, 31, 440564289, 27};
inline constexpr Field<std::uint64_t> goldilocks{18446744069414584321U, 7, 1753635133440165772, 32};

template <class Word>
class Extension {
 public:
  /// It need not be `wiped` if the columns are public.
  Extension(const Field<Word>& field, std::size_t n, bool wiped = true)
      : shift_(field.generator),
        small_(field.q, n, {.cyclic = true, .root = field.root_of_order(n), .wiped = wiped}),
        large_(field.q, 2 * n, {.cyclic = true, .root = field.root_of_order(2 * n), .wiped = wiped}) {}

  /// From the n residues p(w^2i) to the 2n residues p(generator w^j), where w has order 2n.
  void extend(std::span<Word> out, std::span<const Word> column) const {
    if (column.size() != small_.degree() || out.size() != large_.degree())
      throw std::invalid_argument("lde: a column has n values, and its extension 2n");
    std::span<Word> low = out.first(column.size());
    std::ranges::copy(column, low.begin());
    ntt::bit_reverse(low);
    small_.inverse(ntt::reduced(low));
    small_.scale_powers(low, ntt::reduced(low), shift_);
    std::ranges::fill(out.subspan(low.size()), 0);
    large_.forward(ntt::reduced(out));
    ntt::bit_reverse(out);
  }

 private:
  Word shift_;
  ntt::DynamicRing small_, large_;
};

}  // namespace lde
