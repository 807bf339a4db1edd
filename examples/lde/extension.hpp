// The low-degree extension of a STARK prover: from a polynomial's values on a subgroup to its values on a
// coset of the subgroup of twice the size.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ntt/dynamic.hpp>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

namespace lde {

template <class Word>
struct Field {
  Word q, generator;
  Word root;  ///< of order 2^two_adicity, as Plonky3 has it
  unsigned two_adicity;

  /// Of order n, a power of two.
  [[nodiscard]] Word root_of_order(std::size_t n) const {
    return static_cast<Word>(ntt::Modulus(q).power(root, (std::uint64_t{1} << two_adicity) / n));
  }
};

inline constexpr Field<std::uint32_t> babybear{2013265921, 31, 440564289, 27};
inline constexpr Field<std::uint64_t> goldilocks{18446744069414584321U, 7, 1753635133440165772, 32};

template <class Word>
class Extension {
 public:
  /// It need not be `wiped` if the columns are public.
  Extension(const Field<Word>& field, std::size_t n, bool wiped = true)
      : modulus_(field.q),
        shift_(field.generator),
        small_(field.q, n, {.cyclic = true, .root = field.root_of_order(n), .wiped = wiped}),
        large_(field.q, 2 * n, {.cyclic = true, .root = field.root_of_order(2 * n), .wiped = wiped}),
        shifts_(n, 1),
        reversed_(n) {
    small_.scale_powers(shifts_, shifts_, shift_);
    std::iota(reversed_.begin(), reversed_.end(), 0);
    ntt::bit_reverse(reversed_);
  }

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

  /// The same for each column of a matrix that lies row by row. The rows come out in bit-reversed order, as
  /// provers commit to them. The two matrices must not overlap.
  void extend_columns(std::span<Word> out, std::span<const Word> matrix, std::size_t width) const {
    if (matrix.size() != small_.degree() * width || out.size() != 2 * matrix.size())
      throw std::invalid_argument("lde: a matrix has n rows, and its extension 2n");
    const auto row = [width](auto numbers, std::size_t i) { return numbers.subspan(i * width, width); };
    for (std::size_t i = 0; i < small_.degree(); ++i)
      std::ranges::copy(row(matrix, reversed_[i]), row(out, i).begin());
    std::span<Word> low = out.first(matrix.size());
    small_.inverse_columns(ntt::reduced(low), width);
    for (std::size_t i = 0; i < small_.degree(); ++i) {
      std::span<Word> terms = row(out, i);
      modulus_.scale(terms, ntt::reduced(terms), shifts_[i]);
    }
    std::ranges::fill(out.subspan(low.size()), 0);
    large_.forward_columns(ntt::reduced(out), width);
  }

 private:
  ntt::Modulus modulus_;
  Word shift_;
  ntt::DynamicRing small_, large_;
  std::vector<Word> shifts_;  ///< the powers of the shift
  std::vector<std::size_t> reversed_;
};

}  // namespace lde
