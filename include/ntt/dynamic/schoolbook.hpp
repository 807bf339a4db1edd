// Short products, where a transform would not pay: each term of one operand scales a window on the other.
#pragma once

#include "ntt/dynamic/runtime_modulus.hpp"

NTT_DETAIL_BEGIN

inline constexpr std::size_t most_schoolbook_terms = 48;

/// target[i] is the sum over j of factors[j] last[i - j].
inline void sum_windows(const RuntimeModulus& q, std::size_t count, void* target, std::size_t terms,
                        const void* factors, const std::byte* last) {
  const void* windows[most_schoolbook_terms];
  for (std::size_t j = 0; j < terms; ++j) windows[j] = last - j * q.bytes();
  q.combine(count, target, terms, windows, factors, nullptr);
}

/// Modulo x^n -+ 1, for n up to `most_schoolbook_terms`. The output may overlap the operands.
NTT_NOINLINE inline void multiply_by_schoolbook(const RuntimeModulus& q, const Output& out, const Input& a,
                                                const Input& b, bool is_cyclic) {
  const std::size_t n = out.size;
  Strip<most_schoolbook_terms> factors;
  Strip<2 * most_schoolbook_terms> twice;  // b as it wraps round, and then as it is
  Strip<most_schoolbook_terms> product;
  std::byte* const unwrapped = at(twice.data, n, q.bytes());
  q.read(product.data, b);
  q.read(factors.data, a);
  q.add(n, twice.data, zero_strip.data, product.data, !is_cyclic);
  copy_memory(unwrapped, product.data, padded(n) * q.bytes());
  sum_windows(q, n, product.data, n, factors.data, unwrapped);
  q.write(out, product.data);
}

/// Terms of a plain convolution, from `first` on. The output must not overlap an operand.
NTT_NOINLINE inline void convolve_by_schoolbook(const RuntimeModulus& q, const Output& out,
                                                const Input& longer, const Input& shorter,
                                                std::size_t first) {
  const std::size_t reach = shorter.size - 1;
  Strip<most_schoolbook_terms> factors;
  Strip<strip_length + most_schoolbook_terms + 2 * widest_register> terms;
  q.read(factors.data, shorter);
  for_each_strip(q, out, false, [&](void* target, std::size_t done, std::size_t count) {
    const std::size_t start = first + done;
    const std::size_t zeroes = reach - smaller(reach, start);  // before the operand's first term
    const std::size_t from = start + zeroes - reach;
    const Input part = window(longer, from, smaller(start + count, longer.size) - from);
    zero_memory(terms.data, zeroes * q.bytes());
    q.read_padded(at(terms.data, zeroes, q.bytes()), part, padded(count) + reach - zeroes);
    sum_windows(q, count, target, shorter.size, factors.data, at(terms.data, reach, q.bytes()));
  });
}

NTT_DETAIL_END
