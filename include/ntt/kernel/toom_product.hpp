// Runs a planned product by Toom plan: cuts the operands into digits where it must, and sums the results
// modulo q.
#pragma once

#include "ntt/kernel/residues.hpp"
#include "ntt/kernel/toom.hpp"
#include "ntt/support/storage.hpp"

NTT_DETAIL_BEGIN

/// Products modulo Q and x^N -+ 1 by a Toom plan, on the vector V of the back end Arch.
template <class Arch, class V, std::uint64_t Q, int N, Quotient Modulo, ToomPlan Toom>
class ToomProduct {
  using Word = typename V::Word;
  using Kernel = ToomKernel<V, Toom>;
  using ModuloQ = Residues<Q>;
  static constexpr auto n = static_cast<std::size_t>(N);
  static constexpr bool in_digits = Toom.digit_bits != 0;

 public:
  template <int Rows, int Columns, class Target, class Left, class Right>
  static void multiply(const Target* targets, const Left* left, const Right* right) {
    constexpr bool one_term = Columns == 1 && !in_digits;
    Scratch<Word, Kernel::words + (in_digits ? 2 * n : 0), wipes<V>, tuning::toom_stack_bytes> scratch{
        Uninitialized{}};
    OuterScratch<typename Target::Element, one_term ? 0 : n, wipes<V>> term{Uninitialized{}};
    Word* const memory = scratch.data();
    Word* const digits = memory + Kernel::words;
    for (int row = 0; row < Rows; ++row) {
      bool first = true;
      for (int column = 0; column < Columns; ++column) {
        for (int i = 0; i < digit_count<Left>; ++i) {
          for (int j = 0; j < digit_count<Right>; ++j, first = false) {
            V::template run<typename Kernel::template Multiply<N, Modulo, Q>>(
                memory, digit(digits, left[row * Columns + column], i),
                digit(digits + (in_digits ? N : 0), right[column], j));
            ModuloQ::template reduce<Arch, n>(n, first ? targets[row].data : term.data(), any_values(memory));
            if constexpr (!one_term) {
              if (!first) accumulate(targets[row], Target{term.data()}, i + j);
            }
          }
        }
      }
    }
  }

 private:
  template <class Source>
  static constexpr int digit_count = Toom.digits(static_cast<std::uint64_t>(Source::range.magnitude()));

  /// The top digit keeps the sign.
  template <class Source>
  static auto digit([[maybe_unused]] Word* memory, Source source, [[maybe_unused]] int index) {
    if constexpr (in_digits) {
      const Word mask = index + 1 == digit_count<Source> ? Word{-1} : (Word{1} << Toom.digit_bits) - 1;
      for (int i = 0; i < N; ++i)
        memory[i] = static_cast<Word>(source.data()[i]) >> (index * Toom.digit_bits) & mask;
      return assume<Range::within(power_of_two(Toom.digit_bits))>(memory);
    } else {
      return source;
    }
  }

  template <class Target>
  static void accumulate(Target total, Target term, [[maybe_unused]] int position) {
    if constexpr (in_digits) {
      using Unsigned = typename ModuloQ::Word;
      constexpr auto base = static_cast<Unsigned>(pow_mod(2, static_cast<std::uint64_t>(Toom.digit_bits), Q));
      for (int i = 0; i < position; ++i)
        ModuloQ::template map<Arch, n, Unsigned>(eltwise::Scale<Unsigned>{base}, n, term, filled(term));
    }
    ModuloQ::template map<Arch, n>(eltwise::Add{}, n, total, filled(total), filled(term));
  }
};

NTT_DETAIL_END
