// The standard transform as plain loops, for the few processors that lack their build's vectors. It reduces
// at every step, so it needs no plan, and takes little time to compile.
#pragma once

#include "ntt/kernel/basemul/outputs.hpp"
#include "ntt/kernel/residues.hpp"
#include "ntt/plan/plan.hpp"
#include "ntt/support/table.hpp"

NTT_DETAIL_BEGIN

/// The first half of a root's powers, in bit-reversed order, and then their reciprocals.
template <std::uint64_t Q, std::uint64_t Order, RootChoice Root>
struct PlainTwiddles {
  using Word = Unsigned<coefficient_bits(Q)>;
  static constexpr int words = static_cast<int>(Order);
  static constexpr bool compilable = true;

  static constexpr void write(Word* table) {
    const std::uint64_t root = Root.find(Order, Q);
    for (const std::uint64_t base : {root, pow_mod(root, Order - 1, Q)}) {
      table[0] = 1;
      for (std::uint64_t known = 1; known < Order / 2; known *= 2) {
        const std::uint64_t step = pow_mod(base, Order / 4 / known, Q);
        for (std::uint64_t i = 0; i < known; ++i)
          table[known + i] = static_cast<Word>(mul_mod(table[i], step, Q));
      }
      table += Order / 2;
    }
  }
};

NTT_KERNEL_BEGIN

template <class Math, Factorization Factors>
struct PlainLoops {
  using Residue = Value<typename Math::Reg, Math::residues, 0>;
  using Coefficient = Unsigned<coefficient_bits(Math::model.q)>;
  static constexpr std::ptrdiff_t n = Factors.length();
  static constexpr std::ptrdiff_t block = Factors.block;

  static Residue times(const Math& math, const Residue& x, const Residue& y) {
    return math.canonical(math.reduce_wide(math.product(x, y)));
  }
  static Residue load(const Math& math, auto source, std::ptrdiff_t i) {
    return math.canonical(read(math, source, i));
  }

  /// Of the first group in a layer of so many. x^n + 1 is the second half of x^2n - 1.
  static auto twiddles(const Coefficient* table, std::ptrdiff_t groups) {
    return assume<Math::residues>(table + (Factors.is_cyclic() ? 0 : groups));
  }

  struct Forward {
    void operator()(const Coefficient* table, Sink<Coefficient, Math::residues> data, auto source) const {
      const Math math;
      for (std::ptrdiff_t i = 0; i < n; ++i) math.store(data, i, load(math, source, i));
      for (std::ptrdiff_t half = n / 2, groups = 1; half >= block; half /= 2, groups *= 2) {
        for (std::ptrdiff_t group = 0; group < groups; ++group) {
          const Residue w = math.load(twiddles(table, groups), group);
          for (std::ptrdiff_t i = 2 * half * group; i < 2 * half * group + half; ++i) {
            const Residue x = math.load(filled(data), i);
            const Residue y = times(math, math.load(filled(data), i + half), w);
            write(math, data, i, math.add(x, y));
            write(math, data, i + half, math.difference(x, y));
          }
        }
      }
    }
  };

  struct Inverse {
    void operator()(const Coefficient* table, Sink<Coefficient, Math::residues> data, auto source) const {
      const Math math;
      static constexpr auto share = static_cast<Coefficient>(inverse_mod(Factors.blocks(), Math::model.q));
      for (std::ptrdiff_t i = 0; i < n; ++i)
        math.store(data, i, times(math, load(math, source, i), math.load(assume<Math::residues>(&share), 0)));
      for (std::ptrdiff_t half = block, groups = n / block / 2; groups > 0; half *= 2, groups /= 2) {
        for (std::ptrdiff_t group = 0; group < groups; ++group) {
          const Residue w = math.load(twiddles(table + Factors.order() / 2, groups), group);
          for (std::ptrdiff_t i = 2 * half * group; i < 2 * half * group + half; ++i) {
            const Residue x = math.load(filled(data), i);
            const Residue y = math.load(filled(data), i + half);
            write(math, data, i, math.add(x, y));
            math.store(data, i + half, times(math, math.canonical(math.difference(x, y)), w));
          }
        }
      }
    }
  };

  /// Two neighbouring blocks are residues modulo x^block - w and x^block + w.
  struct Dot {
    void operator()(const Coefficient* table, auto output, const auto* left, const auto* right,
                    int columns) const {
      const Math math;
      for (std::ptrdiff_t index = 0, first = 0; first < n; ++index, first += block) {
        Residue zeta = math.load(twiddles(table, n / block / 2), index / 2);
        if (index % 2 == 1) zeta = math.canonical(math.difference(math.zero(), zeta));
        Residue sums[static_cast<unsigned>(block)];
        for (Residue& sum : sums) sum = math.canonical(math.zero());
        for (int column = 0; column < columns; ++column) {
          for (std::ptrdiff_t j = 0; j < block; ++j) {
            Residue y = load(math, right[column], first + j);
            for (std::ptrdiff_t i = 0; i < block; ++i) {
              if (i + j == block) y = times(math, y, zeta);
              Residue& sum = sums[(i + j) & (block - 1)];
              sum = math.canonical(math.add(sum, times(math, load(math, left[column], first + i), y)));
            }
          }
        }
        for (std::ptrdiff_t k = 0; k < block; ++k) put(math, output, first + k, sums[k]);
      }
    }
  };
};

NTT_KERNEL_END

/// It has the calls of StandardTransform. The factorization has a layer or more.
template <class Arch, std::uint64_t Q, Factorization Factors, RootChoice Root, class Format>
class PlainTransform {
  /// Lazy values need a sign, and their ring leaves room for one.
  using Vector = typename Arch::template Many<Integral<64, (Q >> 60 == 0)>>;
  using Loops = PlainLoops<typename Residues<Q>::template On<Vector>, Factors>;
  using Coefficient = typename Format::Coefficient;
  using Values = typename Format::Values;

 public:
  static constexpr bool keeps_factor = false;
  static constexpr bool writes_any_type = false;
  template <class Source>
  static constexpr bool transforms = Format::Residues::range.contains(Source::range);
  template <class Source>
  static constexpr bool multiplies = transforms<Source>;

  static void forward(auto target, auto source) {
    Vector::template run<typename Loops::Forward>(table(), as_residues(target), source);
  }
  static void inverse(auto target, auto source, bool /*holds_factor*/ = false) {
    Vector::template run<typename Loops::Inverse>(table(), as_residues(target), source);
  }

  template <int Columns, bool OneRow>
  static bool dot(const typename Format::Target* targets, const Values* left, const Values* right, int rows) {
    for (int row = 0; row < rows; ++row)
      Vector::template run<typename Loops::Dot>(table(), targets[row], left + std::ptrdiff_t{row} * Columns,
                                                right, Columns);
    return false;
  }

  static void multiply_values(auto output, auto left, auto right) {
    Vector::template run<typename Loops::Dot>(table(), output, &left, &right, 1);
  }

  template <std::size_t Size>
  struct Sums {
    static constexpr int capacity = 1 << 30;

    static void add(Coefficient* sum, Values left, Values right) {
      multiply_values(onto(Format::target(sum)), left, right);
    }
    static bool reduce(Coefficient* target, const Coefficient* sum) {
      copy_memory(target, sum, Factors.length() * sizeof *sum);
      return false;
    }
  };

 private:
  static const Coefficient* table() { return Table<PlainTwiddles<Q, Factors.order(), Root>>::get(); }

  template <class To>
  static auto as_residues(To target) {
    static_assert(To::range.contains(Format::Residues::range) && To::scale == 0);
    return into<Format::Residues::range>(as_words<Coefficient>(target.data));
  }
};

NTT_DETAIL_END
