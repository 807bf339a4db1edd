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
template <bool Padded, Quotient Modulo, class Math, class Product>
auto wrapped(const Math& math, Product product, std::ptrdiff_t i, std::ptrdiff_t n) {
  if constexpr (!Padded) {
    return math.load(product, i);
  } else if constexpr (Modulo == cyclic) {
    return math.add(math.load(product, i), math.load(product, i + n));
  } else {
    static_assert(Modulo == negacyclic);
    return math.difference(math.load(product, i), math.load(product, i + n));
  }
}

/// One step toward Garner's digit: takes off an earlier digit, and divides by its prime. Primes rise, so that
/// digit is a residue of this prime too.
template <class Math, class X, class Y>
auto garner_step(const Math& math, const X& digit, const Y& earlier,
                 const Entry<typename Math::Word>& inverse) {
  return math.canonical(
      math.multiply(math.difference(digit, earlier), Multiplier<typename Math::Vec>{inverse.words}));
}

/// The weights' offset plus the weighted sum of digit(0) to digit(Count - 1).
template <int Count, class Math, int Capacity, class F>
auto weighted_sum(const Math& math, const Weights<typename Math::Word, Capacity>& weights, F digit) {
  const auto total = math.template sum<Count>([&](int i) {
    return math.multiply(digit(i), Multiplier<typename Math::Vec>{weights.weight[i].words});
  });
  return math.sum_of(total, math.broadcast(assume<Math::residues>(&weights.offset)));
}

/// The residues for one prime follow those for the last after `length` words. `Outer` works modulo q.
template <class Math, class Outer, int Count, bool Padded, Quotient Modulo>
struct CrtKernel {
  using Word = typename Math::Word;

  template <class Product, class Target>
  void operator()(const GarnerTable<Word>* table, const Weights<Word, max_primes>* weights, Product residues,
                  std::ptrdiff_t length, std::ptrdiff_t n, Target target) const {
    static_assert(Product::scale == 0);
    [&]<int... Prime>(std::integer_sequence<int, Prime...>) {
      const Math primes[] = {Math(table->primes[Prime])...};
      const Outer outer;
      for_each_vector<Math::width, Count == 1 ? short_loop_copies<typename Math::Vec> : 1>(
          n, [&](std::ptrdiff_t i) {
            Value<typename Math::Reg, Math::residues, 0> digits[static_cast<unsigned>(Count)];
            repeat<Count>([&](int p) {
              const Math& math = primes[p];
              auto digit = math.canonical(wrapped<Padded, Modulo>(math, residues + p * length, i, n));
              repeat<Count - 1>([&](int j) {
                if (j < p) digit = garner_step(math, digit, digits[j], table->inverse[p][j]);
              });
              if (p == Count - 1)
                digit =
                    math.canonical(math.add(digit, math.broadcast(assume<Math::residues>(table->half + p))));
              digits[p] = digit;
            });
            write(outer, target, i, weighted_sum<Count>(outer, *weights, [&](int p) { return digits[p]; }));
          });
    }(std::make_integer_sequence<int, Count>{});
  }
};

/// The same for one prime, from an inverse that is `unscaled`. `undo` takes the scale out, and a reduction
/// then leaves the integer itself.
template <class Math, class Outer, Quotient Modulo, IntegerSum Total>
struct ScalingCrtKernel {
  using Word = typename Math::Word;
  using V = typename Math::Vec;

  template <class Product, class Target>
  void operator()(const Entry<Word>* undo, Product product, std::ptrdiff_t n, Target target) const {
    const Math math;
    const Outer outer;
    const Entry<Word> local = *undo;
    for_each_vector<Math::width, short_loop_copies<V>>(n, [&](std::ptrdiff_t i) {
      const auto residue = math.multiply(wrapped<true, Modulo>(math, product, i, n),
                                         Multiplier<V, 0, Product::scale>{local.words});
      const auto integer = math.template apply<Reduction{OpCode::reduce}>(residue);
      static_assert(
          Math::model.exact() && proved::residue_determines(decltype(integer)::range, Math::model.q, Total),
          "ntt: overflow: the primes are too small for this sum of products.");
      write(outer, target, i, integer);
    });
  }
};

/// For a product modulo q itself.
template <class Math, bool Padded, Quotient Modulo>
struct WrapKernel {
  template <class Product, class Target>
  void operator()(Product product, std::ptrdiff_t n, Target target) const {
    const Math math;
    for_each_vector<Math::width>(
        n, [&](std::ptrdiff_t i) { write(math, target, i, wrapped<Padded, Modulo>(math, product, i, n)); });
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
