// Karatsuba, Toom-Cook and schoolbook products, as plan/ladder.hpp lays them out.
#pragma once

#include "ntt/kernel/loops.hpp"
#include "ntt/plan/ladder.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN

/// A product that is in memory times 2^Bits, modulo the word's size.
template <int Bits>
struct Lost {
  static constexpr int bits = Bits;
};

NTT_KERNEL_BEGIN

/// A product of size m reads a matrix of 2m words, whose entry (i, j) is word m + i - j, and a vector of m.
/// It leaves its result in the first m words of the matrix.
template <class L, Ladder Plan>
class LadderKernel {
  using Word = typename L::Word;
  using Reg = typename L::Reg;
  static constexpr int width = L::model.width;
  static constexpr bool uses_dot = L::model.dot_terms == 2;

 public:
  static constexpr int size = Plan.size();
  static constexpr int words = 3 * size + Plan.scratch_words();

  /// Leaves a b modulo x^N -+ 1 in the first N words, as signed numbers of `bits - lost` bits.
  template <int N, bool Cyclic>
  struct Multiply {
    template <class A, class B>
    void operator()(Word* memory, const A* a, const B* b) const {
      Word* vector = memory + 2 * size;
      const auto zero = [&](int first, int last) {
        for (int i = first & -width; i < last; i += width) L::store(memory + i, L::splat(0));
      };
      zero(0, size - N);
      zero(size + N, 2 * size);
      zero(2 * size + N, 3 * size);
      cover<width>(N, [&](std::ptrdiff_t i) {
        const Reg x = L::load(b + i);
        L::store(memory + size + i, x);
        L::store(memory + size - N + i, Cyclic ? x : L::subtract(L::splat(0), x));
        L::store(vector + i, L::load(a + i));
      });
      if constexpr (uses_dot) {
        // A window runs against the vector, so a `dot` needs its pairs turned round. Rungs keep them so.
        for (int i = 0; i < N; i += width) {
          const Reg x = L::load(vector + i);
          L::store(vector + i, L::template shuffle<swapped_pairs(width)>(x, x));
        }
      }
      constexpr int lost = decltype(product<0>(memory, vector, vector + size))::bits;
      static_assert(L::model.word.bits - lost >= Plan.result_bits,
                    "ntt: this ladder loses bits that the result needs.");
      product<0>(memory, vector, vector + size);
      if constexpr (lost > 0) {
        for (int i = 0; i < N; i += width)
          L::store(memory + i, L::template shift_right<lost>(L::load(memory + i)));
      }
    }
  };

 private:
  template <int Level>
  static auto product(Word* matrix, const Word* vector, Word* scratch) {
    if constexpr (Level == Plan.rungs()) {
      leaf(matrix, vector);
      return Lost<0>{};
    } else {
      constexpr int ways = Plan.ways(Level);
      constexpr int points = rung<ways>.points();
      constexpr int part = Plan.size(Level + 1);
      Word* below = scratch + points * 3 * part;
      transform<Basis<ways>, points, points, 2 * part>(scratch, 3 * part, matrix, part);
      transform<Evaluation<ways>, points, ways, part>(scratch + 2 * part, 3 * part, vector, part);
#pragma GCC unroll 1
      for (Word* child = scratch; child != below; child += 3 * part)
        product<Level + 1>(child, child + 2 * part, below);
      transform<Powers<ways>, ways, points, part>(matrix, part, scratch, 3 * part);
      return Lost<decltype(product<Level + 1>(matrix, vector, below))::bits + rung<ways>.lost_bits>{};
    }
  }

  template <int Ways>
  struct Basis {
    static constexpr Word at(int point, int i) { return static_cast<Word>(rung<Ways>.basis[point][i]); }
    static constexpr Word weight(int) { return 1; }
  };
  /// The vector is evaluated in reverse. Being the smallest operand, it also takes the weights.
  template <int Ways>
  struct Evaluation {
    static constexpr Word at(int point, int i) {
      return static_cast<Word>(rung<Ways>.powers[point][Ways - 1 - i]);
    }
    static constexpr Word weight(int point) { return static_cast<Word>(rung<Ways>.weights[point]); }
  };
  template <int Ways>
  struct Powers {
    static constexpr Word at(int i, int point) { return static_cast<Word>(rung<Ways>.powers[point][i]); }
    static constexpr Word weight(int) { return 1; }
  };

  /// total + C x
  template <Word C>
  static Reg add_multiple(const Reg& total, const Reg& x) {
    if constexpr (C == 0) {
      return total;
    } else if constexpr (C < 0 && C > -256) {
      return L::subtract(total, add_multiple<static_cast<Word>(-C)>(L::splat(0), x));
    } else if constexpr (C <= 2 && C > 0) {
      return L::add(total, C == 1 ? x : L::add(x, x));
    } else {
      return L::add(total, L::mul_low(x, constant_factor<L>(C)));
    }
  }

  /// Applies a constant matrix to parts of Length words.
  template <class Matrix, int Outputs, int Inputs, int Length>
  static void transform(Word* target, std::ptrdiff_t target_stride, const Word* source,
                        std::ptrdiff_t source_stride) {
#pragma GCC unroll 1
    for (int column = 0; column < Length; column += width) {
      Reg inputs[static_cast<unsigned>(Inputs)];
      repeat<Inputs>([&](int i) { inputs[i] = L::load(source + i * source_stride + column); });
      for_each_constant<Outputs>([&]<int Row>() {
        Reg total = L::splat(0);
        for_each_constant<Inputs>(
            [&]<int I>() { total = add_multiple<Matrix::at(Row, I)>(total, inputs[I]); });
        L::store(target + Row * target_stride + column,
                 add_multiple<Matrix::weight(Row)>(L::splat(0), total));
      });
    }
  }

  static constexpr int terms = uses_dot ? 2 : 1;  ///< of the vector, in one step
  static constexpr int together = leaf_outputs(Plan.leaf / width);
  static constexpr int depth = width > 2 && together <= 3 ? together : 1;  ///< more would spill

  /// A sum of products, of which only the low word of each coefficient counts.
  static auto zero_total() {
    if constexpr (uses_dot) {
      return typename L::Wide{L::splat(0), L::splat(0)};
    } else {
      return L::splat(0);
    }
  }
  using Total = decltype(zero_total());

  /// One step for `together` outputs, and for `depth` terms of the vector that lie a register apart. The
  /// matrix is constant along diagonals, so those share their windows.
  static void add_step(Total* totals, const Word* window, const Word* vector) {
    Reg a[static_cast<unsigned>(depth)];
    repeat<depth>(
        [&](int k) { a[k] = uses_dot ? L::broadcast(vector + k * width) : L::splat(vector[k * width]); });
    repeat<together + depth - 1>([&](int diagonal) {
      const Word* place = window + (diagonal + 1 - depth) * width;
      const Reg before = L::load(place + 1 - terms);
      const Reg w = L::load(place);
      repeat<depth>([&](int k) {
        const int i = diagonal + 1 - depth + k;
        if (i < 0 || i >= together) return;
        if constexpr (uses_dot) {
          totals[i] = L::add_wide(totals[i], L::dot(a[k], before, w));
        } else {
          totals[i] = L::add(totals[i], L::mul_low(a[k], w));
        }
      });
    });
  }

  /// An output overwrites only words that those after it do not read.
  static void leaf(Word* matrix, const Word* vector) {
    constexpr int span = depth * width;
#pragma GCC unroll 1
    for (int first = 0; first < Plan.leaf; first += together * width) {
      Total totals[static_cast<unsigned>(together)];
      repeat<together>([&](int i) { totals[i] = zero_total(); });
      repeat<Plan.leaf / span, width <= 2 ? 24 : 1>([&](int part) {
        const Word* window = matrix + Plan.leaf + first - part * span;
        if constexpr (width > 2) window = opaque(window);  // an indexed address would cost more
        repeat<width / terms>(
            [&](int step) { add_step(totals, window - step * terms, vector + part * span + step * terms); });
      });
      repeat<together>([&](int i) {
        if constexpr (uses_dot) {
          L::store(matrix + first + i * width, L::template bits<0>(totals[i]));
        } else {
          L::store(matrix + first + i * width, totals[i]);
        }
      });
    }
  }
};

NTT_KERNEL_END

NTT_DETAIL_END
