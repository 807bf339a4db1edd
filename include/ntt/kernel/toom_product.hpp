// Runs a planned product by Toom plan: cuts the operands into digits where it must, and sums the results
// modulo q.
#pragma once

#include "ntt/kernel/elementwise.hpp"
#include "ntt/kernel/toom.hpp"
#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// Products modulo Q and x^N -+ 1 by a Toom plan, on the vector V of the back end Arch.
template <class Arch, class V, std::uint64_t Q, int N, bool Cyclic, ToomPlan Toom>
class ToomProduct {
  using Word = typename V::Word;
  using Kernel = ToomKernel<V, Toom>;
  static constexpr auto n = static_cast<std::size_t>(N);

 public:
  template <ProductSpec J, class Target, class Left, class Right>
  static void multiply(Target* const* targets, const Left* const* left, const Right* const* right) {
    constexpr IntegerBound bound = integer_bound(Q, N, J);
    constexpr int left_digits = Toom.digits(bound.left);
    constexpr int right_digits = Toom.digits(bound.right);
    constexpr bool one_term = J.columns == 1 && Toom.digit_bits == 0;
    // The limit keeps the largest scheme, n = 821 in 32-bit words, off the heap.
    Scratch<Word, static_cast<unsigned>(Kernel::words + (Toom.digit_bits == 0 ? 0 : 2 * N)), 36864> scratch{
        Uninitialized{}};
    Scratch<Target, one_term ? 0 : n, 4096> term{Uninitialized{}};
    Word* memory = scratch.data();

    for (int row = 0; row < J.rows; ++row) {
      bool first = true;
      for (int column = 0; column < J.columns; ++column) {
        for (int i = 0; i < left_digits; ++i) {
          for (int j = 0; j < right_digits; ++j, first = false) {
            V::run(typename Kernel::template Multiply<N, Cyclic>{}, memory,
                   digit(memory + Kernel::words, left[row * J.columns + column], i, left_digits),
                   digit(memory + Kernel::words + (Toom.digit_bits == 0 ? 0 : N), right[column], j,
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
    if constexpr (Toom.digit_bits == 0) {
      return source;
    } else {
      const Word mask = index + 1 == count ? Word{-1} : (Word{1} << Toom.digit_bits) - 1;
      for (int i = 0; i < N; ++i)
        memory[i] = static_cast<Word>(source[i]) >> (index * Toom.digit_bits) & mask;
      return static_cast<const Word*>(memory);
    }
  }

  template <class Target>
  static void accumulate(Target* total, Target* term, [[maybe_unused]] int position) {
    if constexpr (Toom.digit_bits != 0) {
      constexpr std::uint64_t base = pow_mod(2, static_cast<std::uint64_t>(Toom.digit_bits), Q);
      for (int i = 0; i < position; ++i) Residues<Q>::template map<Arch>(eltwise::Scale{base}, n, term, term);
    }
    Residues<Q>::template map<Arch>(eltwise::Add{}, n, total, total, term);
  }
};

NTT_DETAIL_END
