// Convolution term by term, where one operand is short.
#pragma once

#include "ntt/dynamic/residues.hpp"

NTT_DETAIL_BEGIN

/// This many products of residues below 2^62 add up within two words.
inline constexpr std::size_t most_schoolbook_terms = 16;

/// x + y in two words, without a branch.
template <class V>
typename V::Wide add_double_words(const typename V::Wide& x, const typename V::Wide& y) {
  if constexpr (V::native) {
    return V::add_wide(x, y);
  } else {
    const std::uint64_t low = x.low + y.low;
    return {low, x.high + y.high + (((x.low & y.low) | ((x.low | y.low) & ~low)) >> 63)};
  }
}

/// F is the scalar class, and b has at most most_schoolbook_terms. Works through a in strips.
template <class F>
void convolve_by_schoolbook(const Output& out, const Input& a, const Input& b, const RuntimeModulus& q) {
  using V = typename F::V;
  constexpr std::size_t strip = 256;
  const Divisor<std::uint64_t> divisor = *q.divisor<std::uint64_t>();
  const typename F::M m(divisor.constants);
  std::uint64_t left[strip + most_schoolbook_terms];
  std::uint64_t right[most_schoolbook_terms];
  std::uint64_t sums[strip];
  read_input<F>(right, b.size, b, q);

  const std::size_t total = smaller(a.size + b.size - 1, out.size);
  for (std::size_t start = 0; start < total; start += strip) {
    const std::size_t count = smaller(strip, total - start);
    const std::size_t first = start - smaller(start, b.size - 1);
    const std::size_t held = smaller(start + count, a.size) - first;
    read_input<F>(left, held, a.window(first, held), q);
    for (std::size_t i = 0, k = start - first; i < count; ++i, ++k) {
      typename V::Wide sum{};
      for (std::size_t j = k - smaller(k, held - 1), end = smaller(k + 1, b.size); j < end; ++j)
        sum = add_double_words<V>(sum, V::mul_wide(left[k - j], right[j]));
      sums[i] = pair_residue(m, divisor, V::template bits<64>(sum), V::template bits<0>(sum)).reg;
    }
    out.write(start, {sums, sizeof *sums}, count);
  }
}

NTT_DETAIL_END
