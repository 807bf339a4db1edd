// Karatsuba, Toom-Cook and schoolbook products, as plan/toom_plan.hpp lays them out.
#pragma once

#include "ntt/plan/layout.hpp"
#include "ntt/plan/toom_plan.hpp"
#include "ntt/proof/bounded.hpp"
#include "ntt/proof/integer_product.hpp"
#include "ntt/support/loops.hpp"

NTT_DETAIL_BEGIN

/// A product that is in memory times 2^Bits, modulo the word's size.
template <int Bits>
struct Lost {
  static constexpr int bits = Bits;
};

NTT_KERNEL_BEGIN

/// A product of size m reads a matrix of 2m words, whose entry (i, j) is word m + i - j, and a vector of m.
/// It leaves its result in the first m words of the matrix.
template <class V, ToomPlan Toom>
class ToomKernel {
  using Word = typename V::Word;
  using Reg = typename V::Reg;
  static constexpr int width = V::model.width;
  static constexpr bool uses_dot = V::model.dot_terms == 2;

 public:
  static constexpr int size = Toom.size();
  static constexpr int words = 3 * size + Toom.scratch_words();

  /// Leaves a b modulo x^N -+ 1 in the first N words, as signed numbers that are right modulo Q.
  template <int N, Quotient Modulo, std::uint64_t Q>
  struct Multiply {
    static_assert(N <= size && !Modulo.is_trinomial);

    template <class A, class B>
    void operator()(Word* memory, A a, B b) const {
      Word* vector = memory + 2 * size;
      const auto zero = [&](int first, int last) {
        for (int i = first & -width; i < last; i += width) V::store(memory + i, V::splat(0));
      };
      zero(0, size - N);
      zero(size + N, 2 * size);
      zero(2 * size + N, 3 * size);
      for_each_vector<width>(N, [&](std::ptrdiff_t i) {
        const Reg x = V::load(b.data() + i);
        V::store(memory + size + i, x);
        V::store(memory + size - N + i, Modulo == cyclic ? x : V::subtract(V::splat(0), x));
        V::store(vector + i, V::load(a.data() + i));
      });
      if constexpr (uses_dot) {
        // A window runs against the vector, so a `dot` needs its pairs turned round. Levels keep them so.
        for (int i = 0; i < N; i += width) {
          const Reg x = V::load(vector + i);
          V::store(vector + i, V::template shuffle<swapped_lanes(width, 1)>(x, x));
        }
      }
      constexpr int lost = decltype(product<0>(memory, vector, vector + size))::bits;
      static_assert(proved::low_bits_determine(V::model.word.bits - lost, Q, {N, 1, A::range, B::range}),
                    "ntt: overflow: this Toom plan loses bits that the result needs.");
      product<0>(memory, vector, vector + size);
      if constexpr (lost > 0) {
        for (int i = 0; i < N; i += width)
          V::store(memory + i, V::template shift_right<lost>(V::load(memory + i)));
      }
    }
  };

 private:
  template <int Level>
  static auto product(Word* matrix, const Word* vector, Word* scratch) {
    if constexpr (Level == Toom.levels()) {
      leaf(matrix, vector);
      return Lost<0>{};
    } else {
      constexpr int ways = Toom.ways(Level);
      constexpr int points = toom_level<ways>.points();
      constexpr int part = Toom.size(Level + 1);
      Word* below = scratch + points * 3 * part;
      transform<Basis<ways>, points, points, 2 * part>(scratch, 3 * part, matrix, part);
      transform<Evaluation<ways>, points, ways, part>(scratch + 2 * part, 3 * part, vector, part);
      NTT_NO_UNROLL
      for (Word* child = scratch; child != below; child += 3 * part)
        product<Level + 1>(child, child + 2 * part, below);
      transform<Powers<ways>, ways, points, part>(matrix, part, scratch, 3 * part);
      return Lost<decltype(product<Level + 1>(matrix, vector, below))::bits + toom_level<ways>.lost_bits>{};
    }
  }

  template <int Ways>
  struct Basis {
    static constexpr Word at(int point, int i) { return static_cast<Word>(toom_level<Ways>.basis[point][i]); }
    static constexpr Word weight(int) { return 1; }
  };
  /// The vector is evaluated in reverse. Being the smallest operand, it also takes the weights.
  template <int Ways>
  struct Evaluation {
    static constexpr Word at(int point, int i) {
      return static_cast<Word>(toom_level<Ways>.powers[point][Ways - 1 - i]);
    }
    static constexpr Word weight(int point) { return static_cast<Word>(toom_level<Ways>.weights[point]); }
  };
  template <int Ways>
  struct Powers {
    static constexpr Word at(int i, int point) {
      return static_cast<Word>(toom_level<Ways>.powers[point][i]);
    }
    static constexpr Word weight(int) { return 1; }
  };

  /// total + C x
  template <Word C>
  static Reg add_multiple(const Reg& total, const Reg& x) {
    if constexpr (C == 0) {
      return total;
    } else if constexpr (C < 0 && C > -256) {
      return V::subtract(total, add_multiple<static_cast<Word>(-C)>(V::splat(0), x));
    } else if constexpr (C <= 2 && C > 0) {
      return V::add(total, C == 1 ? x : V::add(x, x));
    } else {
      return V::add(total, V::mul_low(x, constant_factor<V>(C)));
    }
  }

  /// Applies a constant matrix to parts of Length words.
  template <class Matrix, int Outputs, int Inputs, int Length>
  static void transform(Word* target, std::ptrdiff_t target_stride, const Word* source,
                        std::ptrdiff_t source_stride) {
    NTT_NO_UNROLL
    for (int column = 0; column < Length; column += width) {
      Reg inputs[static_cast<unsigned>(Inputs)];
      repeat<Inputs>([&](int i) { inputs[i] = V::load(source + i * source_stride + column); });
      for_each_constant<Outputs>([&]<int Row>() {
        Reg total = V::splat(0);
        for_each_constant<Inputs>(
            [&]<int Index>() { total = add_multiple<Matrix::at(Row, Index)>(total, inputs[Index]); });
        V::store(target + Row * target_stride + column,
                 add_multiple<Matrix::weight(Row)>(V::splat(0), total));
      });
    }
  }

  static constexpr int terms = uses_dot ? 2 : 1;  ///< of the vector, in one step
  static constexpr int together = leaf_outputs(Toom.leaf / width);
  static constexpr int depth =
      V::model.is_vector_unit() && together <= 3 ? together : 1;  ///< more would spill

  /// A sum of products, of which only the low word of each coefficient counts.
  static auto zero_total() {
    if constexpr (uses_dot) {
      return typename V::Wide{V::splat(0), V::splat(0)};
    } else {
      return V::splat(0);
    }
  }
  using Total = decltype(zero_total());

  /// One step's terms of the vector, repeated along a register.
  static Reg spread(const Word* vector) {
    if constexpr (terms == 1) {
      return V::splat(*vector);
    } else if constexpr (terms == width) {
      return V::load(vector);
    } else {
      static_assert(terms == V::model.repeat, "a broadcast must repeat one step's terms");
      return V::broadcast(vector);
    }
  }

  /// One step for `together` outputs, and for `depth` terms of the vector that lie a register apart. The
  /// matrix is constant along diagonals, so those share their windows.
  static void add_step(Total* totals, const Word* window, const Word* vector) {
    Reg a[static_cast<unsigned>(depth)];
    repeat<depth>([&](int k) { a[k] = spread(vector + k * width); });
    repeat<together + depth - 1>([&](int diagonal) {
      const Word* place = window + (diagonal + 1 - depth) * width;
      const Reg before = V::load(place + 1 - terms);
      const Reg w = V::load(place);
      repeat<depth>([&](int k) {
        const int i = diagonal + 1 - depth + k;
        if (i < 0 || i >= together) return;
        if constexpr (uses_dot) {
          totals[i] = V::add_wide(totals[i], V::dot(a[k], before, w));
        } else {
          totals[i] = V::add(totals[i], V::mul_low(a[k], w));
          // g++ would put off a scalar sum until its last term, and spill all the others.
          if constexpr (width == 1 && !V::model.in_order) totals[i] = opaque(totals[i]);
        }
      });
    });
  }

  /// An output overwrites only words that those after it do not read.
  static void leaf(Word* matrix, const Word* vector) {
    constexpr int span = depth * width;
    NTT_NO_UNROLL
    for (int first = 0; first < Toom.leaf; first += together * width) {
      Total totals[static_cast<unsigned>(together)];
      repeat<together>([&](int i) { totals[i] = zero_total(); });
      repeat<Toom.leaf / span, !V::model.is_vector_unit() ? 24 : 1>([&](int part) {
        const Word* window = matrix + Toom.leaf + first - part * span;
        if constexpr (V::model.is_vector_unit())
          window = opaque(window);  // an indexed address would cost more
        repeat<width / terms>(
            [&](int step) { add_step(totals, window - step * terms, vector + part * span + step * terms); });
      });
      repeat<together>([&](int i) {
        if constexpr (uses_dot) {
          V::store(matrix + first + i * width, V::template bits<0>(totals[i]));
        } else {
          V::store(matrix + first + i * width, totals[i]);
        }
      });
    }
  }
};

NTT_KERNEL_END

NTT_DETAIL_END
