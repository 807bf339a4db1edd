// Karatsuba, Toom-Cook and schoolbook products, as plan/ladder.hpp lays them out.
#pragma once

#include "ntt/kernel/elementwise.hpp"
#include "ntt/kernel/storage.hpp"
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

  /// The terms of one step, for one register of outputs.
  static auto term(const Word* window, const Word* vector) {
    if constexpr (uses_dot) {
      return L::dot(L::broadcast(vector), L::load(window - 1), L::load(window));
    } else {
      return L::mul_low(L::splat(*vector), L::load(window));
    }
  }
  static auto plus(const auto& total, const auto& more) {
    if constexpr (uses_dot) {
      return L::add_wide(total, more);
    } else {
      return L::add(total, more);
    }
  }
  static Reg low_words(const auto& total) {
    if constexpr (uses_dot) {
      return L::template bits<0>(total);
    } else {
      return total;
    }
  }

  /// Several outputs at a time, which share each broadcast. An output overwrites only words that those after
  /// it do not read.
  static void leaf(Word* matrix, const Word* vector) {
    constexpr int terms = uses_dot ? 2 : 1;
    constexpr int together = leaf_outputs(Plan.leaf / width);
    constexpr int run = Plan.leaf <= 48 || width == 1 ? Plan.leaf : width;  // coefficients of unrolled steps
#pragma GCC unroll 1
    for (int first = 0; first < Plan.leaf; first += together * width) {
      const Word* window = matrix + Plan.leaf + first;
      decltype(term(window, vector)) totals[static_cast<unsigned>(together)];
      const auto add_step = [&](const Word* w, const Word* v, int j) {
        repeat<together>([&](int i) { totals[i] = plus(totals[i], term(w + i * width - j, v + j)); });
      };
      if constexpr (width > 1) window = opaque(window);  // an indexed address would cost more
      repeat<together>([&](int i) { totals[i] = term(window + i * width, vector); });
      repeat<run / terms - 1, 24>([&](int step) { add_step(window, vector, (step + 1) * terms); });
#pragma GCC unroll 1
      for (int j = run; j < Plan.leaf; j += run) {
        const Word* further = opaque(window - j);
        repeat<run / terms, 24>([&](int step) { add_step(further, vector + j, step * terms); });
      }
      repeat<together>([&](int i) { L::store(matrix + first + i * width, low_words(totals[i])); });
    }
  }
};

NTT_KERNEL_END

/// Products modulo Q and x^N -+ 1 by a ladder, on the lane L of the back end Arch.
template <class Arch, class L, std::uint64_t Q, int N, bool Cyclic, Ladder Plan>
class LadderEngine {
  using Word = typename L::Word;
  using Kernel = LadderKernel<L, Plan>;
  static constexpr auto n = static_cast<std::size_t>(N);

 public:
  template <Job J, class Target, class Left, class Right>
  static void multiply(Target* const* targets, const Left* const* left, const Right* const* right) {
    constexpr IntegerBound bound = integer_bound(Q, N, J);
    constexpr int left_digits = Plan.digits(bound.left);
    constexpr int right_digits = Plan.digits(bound.right);
    constexpr bool one_term = J.columns == 1 && Plan.digit_bits == 0;
    // The limit keeps the largest scheme, n = 821 in 32-bit words, off the heap.
    Scratch<Word, static_cast<unsigned>(Kernel::words + (Plan.digit_bits == 0 ? 0 : 2 * N)), 36864> scratch{
        Uninitialized{}};
    Scratch<Target, one_term ? 0 : n, 4096> term{Uninitialized{}};
    Word* memory = scratch.data();

    for (int row = 0; row < J.rows; ++row) {
      bool first = true;
      for (int column = 0; column < J.columns; ++column) {
        for (int i = 0; i < left_digits; ++i) {
          for (int j = 0; j < right_digits; ++j, first = false) {
            L::run(typename Kernel::template Multiply<N, Cyclic>{}, memory,
                   digit(memory + Kernel::words, left[row * J.columns + column], i, left_digits),
                   digit(memory + Kernel::words + (Plan.digit_bits == 0 ? 0 : N), right[column], j,
                         right_digits));
            Residues<Q>::template reduce<Arch>(n, first ? targets[row] : term.data(),
                                               static_cast<const Word*>(memory));
            if constexpr (!one_term) {
              if (!first) accumulate(targets[row], term.data(), i + j);
            }
          }
        }
      }
    }
  }

 private:
  /// The top digit keeps the sign.
  template <class T>
  static auto digit([[maybe_unused]] Word* memory, const T* source, [[maybe_unused]] int index,
                    [[maybe_unused]] int count) {
    if constexpr (Plan.digit_bits == 0) {
      return source;
    } else {
      const Word mask = index + 1 == count ? Word{-1} : (Word{1} << Plan.digit_bits) - 1;
      for (int i = 0; i < N; ++i)
        memory[i] = static_cast<Word>(source[i]) >> (index * Plan.digit_bits) & mask;
      return static_cast<const Word*>(memory);
    }
  }

  template <class Target>
  static void accumulate(Target* total, Target* term, [[maybe_unused]] int position) {
    if constexpr (Plan.digit_bits != 0) {
      constexpr std::uint64_t base = pow_mod(2, static_cast<std::uint64_t>(Plan.digit_bits), Q);
      for (int i = 0; i < position; ++i) Residues<Q>::template map<Arch>(step::Scale{base}, n, term, term);
    }
    Residues<Q>::template map<Arch>(step::Add{}, n, total, total, term);
  }
};

NTT_DETAIL_END
