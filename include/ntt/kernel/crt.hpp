// From a product's residues to its coefficients: wrapping it round x^n -+ 1, and the Chinese remainder
// theorem.
#pragma once

#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/crt_table.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

enum class Wrap : std::uint8_t { none, cyclic, negacyclic };

/// Coefficient i, in a product of residues that may be twice as long as the ring.
template <Wrap How, class M>
auto wrapped(const M& m, const typename M::Word* residues, std::ptrdiff_t i, std::ptrdiff_t n) {
  const Buffer<const typename M::Word, M::model.canonical()> product{residues};
  if constexpr (How == Wrap::none) {
    return m.load(product, i);
  } else if constexpr (How == Wrap::cyclic) {
    return m.canonical(m.add(m.load(product, i), m.load(product, i + n)));
  } else {
    return m.canonical(m.difference(m.load(product, i), m.load(product, i + n)));
  }
}

/// The sum of the weighted digits, in the arithmetic of the ring's own modulus.
template <int Count, Range Digit, class M>
auto weighted_sum(const M& m, const typename M::Reg* digits, const CrtTable<typename M::Word>& table) {
  using V = typename M::Vec;
  const auto total = m.template sum<Count>([&](int i) {
    return m.multiply(Value<typename M::Reg, Digit, 0>{digits[i]}, Multiplier<V, false>{table.weight[i]});
  });
  const auto unhalf = m.template typed<M::model.canonical()>(V::splat(table.unhalf));
  if constexpr (M::model.holds(decltype(total)::range + M::model.canonical())) {
    return m.canonical(m.add(total, unhalf));
  } else {
    return m.canonical(m.add(m.canonical(total), unhalf));
  }
}

/// Garner's mixed-radix digits, for primes in rising order, so that each digit is a residue of the next prime
/// too. The residues for one prime follow those for the last after `length` words.
template <class M, class Outer, int Count, Wrap How>
struct CrtKernel {
  using Word = typename M::Word;
  using V = typename M::Vec;

  template <class Target>
  void operator()(const CrtTable<Word>* table, const Word* residues, std::ptrdiff_t length, std::ptrdiff_t n,
                  Target* target) const {
    [&]<int... I>(std::integer_sequence<int, I...>) {
      const M primes[] = {M(table->primes[I])...};
      const Outer outer(table->outer);
      for_each_vector<M::width, Count == 1 ? short_loop_copies<V> : 1>(n, [&](std::ptrdiff_t i) {
        constexpr Range residue = M::model.canonical();
        typename M::Reg digits[static_cast<unsigned>(Count)];
        repeat<Count>([&](int p) {
          const M& m = primes[p];
          auto digit = wrapped<How>(m, residues + p * length, i, n);
          repeat<Count - 1>([&](int j) {
            if (j >= p) return;
            const auto rest = m.difference(digit, m.template typed<residue>(digits[j]));
            digit = m.canonical(m.multiply(rest, Multiplier<V, false>{table->inverse[p][j]}));
          });
          if (p == Count - 1)
            digit = m.canonical(m.add(digit, m.template typed<residue>(V::splat(table->half))));
          digits[p] = digit.reg;
        });
        V::store(target + i, weighted_sum<Count, residue>(outer, digits, *table).reg);
      });
    }(std::make_integer_sequence<int, Count>{});
  }
};

/// The same for one prime, from an inverse that is `unscaled`: its product by the scale also reduces the sum.
template <class M, class Outer, Wrap How>
struct ScalingCrtKernel {
  using Word = typename M::Word;
  using V = typename M::Vec;

  template <class Source, class Target>
  void operator()(const CrtTable<Word>* table, const ScaleTable<Word>* scale, Source product,
                  std::ptrdiff_t n, Target* target) const {
    constexpr Range residue = M::model.canonical();
    const M m;
    const Outer outer(table->outer);
    const ScaleTable<Word> local = *scale;
    const auto half = m.template typed<residue, Source::scale>(V::splat(local.half));
    const auto wrap = [&](const auto& low, const auto& high) {
      if constexpr (How == Wrap::cyclic) {
        return m.add(low, high);
      } else {
        return m.difference(low, high);
      }
    };
    for_each_vector<M::width, short_loop_copies<V>>(n, [&](std::ptrdiff_t i) {
      const auto sum = m.add(wrap(m.load(product, i), m.load(product, i + n)), half);
      const auto digit = m.canonical(m.multiply(sum, Multiplier<V, false, Source::scale>{local.undo}));
      V::store(target + i, weighted_sum<1, residue>(outer, &digit.reg, *table).reg);
    });
  }
};

/// For a product modulo q itself.
template <class M, Wrap How>
struct WrapKernel {
  template <class Target>
  void operator()(const Constants<typename M::Word>* constants, const typename M::Word* residues,
                  std::ptrdiff_t n, Target* target) const {
    const M m(*constants);
    for_each_vector<M::width>(
        n, [&](std::ptrdiff_t i) { M::Vec::store(target + i, wrapped<How>(m, residues, i, n).reg); });
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
