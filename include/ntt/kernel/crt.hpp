// From a product's residues to its coefficients: wrapping it round x^n -+ 1, and the Chinese remainder
// theorem.
#pragma once

#include "ntt/kernel/elementwise.hpp"
#include "ntt/plan/crt_table.hpp"
#include "ntt/plan/ring_shape.hpp"
#include "ntt/proof/integer_product.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Coefficient i of a product. If it is `Padded` to twice the ring's length, x^n is 1 or -1.
template <bool Padded, Quotient Modulo, class M, class Product>
auto wrapped(const M& m, Product product, std::ptrdiff_t i, std::ptrdiff_t n) {
  if constexpr (!Padded) {
    return m.load(product, i);
  } else if constexpr (Modulo == cyclic) {
    return m.add(m.load(product, i), m.load(product, i + n));
  } else {
    static_assert(Modulo == negacyclic);
    return m.difference(m.load(product, i), m.load(product, i + n));
  }
}

/// One step toward Garner's digit: takes off an earlier digit, and divides by its prime. Primes rise, so that
/// digit is a residue of this prime too.
template <class M, class X, class Y>
auto garner_step(const M& m, const X& digit, const Y& earlier, const Entry<typename M::Word>& inverse) {
  return m.canonical(m.multiply(m.difference(digit, earlier), Multiplier<typename M::Vec>{inverse.words}));
}

/// The weights' offset plus the weighted sum of digit(0) to digit(Count - 1).
template <int Count, class M, int Capacity, class F>
auto weighted_sum(const M& m, const Weights<typename M::Word, Capacity>& weights, F digit) {
  const auto total = m.template sum<Count>(
      [&](int i) { return m.multiply(digit(i), Multiplier<typename M::Vec>{weights.weight[i].words}); });
  return m.sum_of(total, m.broadcast(assume<M::residues>(&weights.offset)));
}

/// The residues for one prime follow those for the last after `length` words. `Outer` works modulo q.
template <class M, class Outer, int Count, bool Padded, Quotient Modulo>
struct CrtKernel {
  using Word = typename M::Word;

  template <class Product, class Target>
  void operator()(const GarnerTable<Word>* table, const Weights<Word, max_primes>* weights, Product residues,
                  std::ptrdiff_t length, std::ptrdiff_t n, Target target) const {
    static_assert(Product::scale == 0);
    [&]<int... Prime>(std::integer_sequence<int, Prime...>) {
      const M primes[] = {M(table->primes[Prime])...};
      const Outer outer;
      for_each_vector<M::width, Count == 1 ? short_loop_copies<typename M::Vec> : 1>(
          n, [&](std::ptrdiff_t i) {
            Value<typename M::Reg, M::residues, 0> digits[static_cast<unsigned>(Count)];
            repeat<Count>([&](int p) {
              const M& m = primes[p];
              auto digit = m.canonical(wrapped<Padded, Modulo>(m, residues + p * length, i, n));
              repeat<Count - 1>([&](int j) {
                if (j < p) digit = garner_step(m, digit, digits[j], table->inverse[p][j]);
              });
              if (p == Count - 1)
                digit = m.canonical(m.add(digit, m.broadcast(assume<M::residues>(table->half + p))));
              digits[p] = digit;
            });
            write(outer, target, i, weighted_sum<Count>(outer, *weights, [&](int p) { return digits[p]; }));
          });
    }(std::make_integer_sequence<int, Count>{});
  }
};

/// The same for one prime, from an inverse that is `unscaled`. `undo` takes the scale out, and a reduction
/// then leaves the integer itself.
template <class M, class Outer, Quotient Modulo, IntegerSum Total>
struct ScalingCrtKernel {
  using Word = typename M::Word;
  using V = typename M::Vec;

  template <class Product, class Target>
  void operator()(const Entry<Word>* undo, Product product, std::ptrdiff_t n, Target target) const {
    const M m;
    const Outer outer;
    const Entry<Word> local = *undo;
    for_each_vector<M::width, short_loop_copies<V>>(n, [&](std::ptrdiff_t i) {
      const auto residue =
          m.multiply(wrapped<true, Modulo>(m, product, i, n), Multiplier<V, 0, Product::scale>{local.words});
      const auto integer = m.template apply<Reduction{OpCode::reduce}>(residue);
      static_assert(
          M::model.exact() && proved::residue_determines(decltype(integer)::range, M::model.q, Total),
          "ntt: overflow: the primes are too small for this sum of products.");
      write(outer, target, i, integer);
    });
  }
};

/// For a product modulo q itself.
template <class M, bool Padded, Quotient Modulo>
struct WrapKernel {
  template <class Product, class Target>
  void operator()(Product product, std::ptrdiff_t n, Target target) const {
    const M m;
    for_each_vector<M::width>(
        n, [&](std::ptrdiff_t i) { write(m, target, i, wrapped<Padded, Modulo>(m, product, i, n)); });
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
