// The base product for blocks of several coefficients.
#pragma once

#include "ntt/kernel/basemul/forms.hpp"
#include "ntt/support/storage.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Works through the data in strips, laying out each right operand once for all rows. A strip's length
/// divides `Multiple`. Where a block is one register, so may the whole length, from four blocks up.
template <class Math, BasemulPlan Basemul, bool OneRow, int Exchanges, int Multiple>
class BlockKernel {
 public:
  using Word = typename Math::Word;
  using Form =
      std::conditional_t<basemul_form(Math::Vec::model, Basemul.block).in_register,
                         RegisterForm<Math, Basemul.block, Exchanges>, WindowForm<Math, Basemul.block>>;

  template <class Left, class Right, class Outputs>
  void operator()(const Constants<Word>* constants, const Word* zetas, std::ptrdiff_t length,
                  const Left* left, const Right* right, Outputs outputs, int rows) const {
    const Math math(*constants);
    constexpr Range right_range = range_after_reductions(Math::model, Right::range, Basemul.right_reductions);
    constexpr auto left_total = std::size_t{windows ? strip : 1} * left_words;
    constexpr auto right_total = std::size_t{strip} * right_words;
    constexpr bool overreads = Form::form.uses_dot;  // by one word, which the product ignores
    Room<left_total, 2 * tuning::strip_bytes> left_memory{Uninitialized{}};
    Room<right_total + (overreads ? 1 : 0), 4 * tuning::strip_bytes + 256> right_memory{Uninitialized{}};
    const auto a =
        into<range_after_reductions(Math::model, Left::range, Basemul.left_reductions)>(left_memory.data());
    const auto b = into<window_range(Math::model, Basemul.block, right_range)>(right_memory.data());
    if constexpr (overreads) b.data[right_total] = 0;

    // One row's pointers stay in registers from strip to strip, where there are registers to spare.
    constexpr bool keeps_row = OneRow && (Math::Vec::model.is_vector_unit() || (columns == 1 && !windows));
    constexpr bool keeps_rights = keeps_row || (strip == 1 && Math::Vec::model.is_vector_unit());
    const Operands<Right, columns> kept_rights(right);
    const Operands<Left, columns> kept_lefts(left);
    const auto kept_output = outputs[0];

    const std::ptrdiff_t units =
        unit == Math::width ? smaller<std::ptrdiff_t>(strip, length >> constant<bit_length(unit) - 1>)
                            : strip;
    const auto take_strip = [&](std::ptrdiff_t start, const Word* first_zeta) {
      const auto rights = keeps_rights ? kept_rights : Operands<Right, columns>(right);
      for_each_unit(units, [&](std::ptrdiff_t u) {
        lay_right(math, rights, start + u * unit, b + u * right_words, first_zeta + u * Form::zeta_words);
      });
      if constexpr (keeps_row) {
        multiply_strip(math, kept_lefts, start, units, a, filled(b), kept_output + start);
      } else {
        NTT_NO_UNROLL
        for (int row = 0; row < (OneRow ? 1 : rows); ++row)
          multiply_strip(math, Operands<Left, columns>(left + row * columns), start, units, a, filled(b),
                         outputs[row] + start);
      }
    };
    constexpr int copies =
        keeps_row && Math::Vec::model.in_order && Multiple % (4 * strip * unit) == 0 ? 4 : 1;
    NTT_NO_UNROLL
    for (std::ptrdiff_t start = 0; start < length; start += copies * strip * unit) {
      repeat<copies>(
          [&](int i) { take_strip(start + i * strip * unit, zetas + i * strip * Form::zeta_words); });
      zetas += copies * strip * Form::zeta_words;
    }
  }

 private:
  static constexpr int columns = Basemul.columns;
  static constexpr int unit = Form::unit;
  static constexpr int left_words = columns * Form::left_words;  ///< of one unit, laid out
  static constexpr int right_words = columns * Form::right_words;
  static constexpr bool windows = !Form::form.in_register;
  static constexpr int unrolled = Math::width == 1 ? 8 : Math::Vec::model.is_vector_unit() ? 2 : 4;

  /// What fits the kernel's frame is wiped with it.
  template <std::size_t Words, std::size_t Limit>
  using Room = Scratch<Word, Words, wipes<typename Math::Vec> && (Words * sizeof(Word) > Limit), Limit>;

  /// Units in a strip. An unaligned load stalls on a fresh store, so windows are laid out well ahead; and
  /// many long rows would crowd one cache set, so each takes a whole strip. Otherwise all stays in registers,
  /// and leaves nothing to wipe.
  static constexpr int strip = [] {
    constexpr bool may_crowd = !OneRow && Multiple * int{sizeof(Word)} > tuning::longest_uncrowded_row;
    if (Math::width == 1 || (!windows && !may_crowd)) return 1;
    int units = Multiple / unit;
    while (units > 1 && units * unit * columns * int{sizeof(Word)} > tuning::strip_bytes)
      units = largest_proper_divisor(units);
    return units;
  }();

  /// One row's strip, from the right operands laid out in b. It lays out the left ones in a.
  template <class Sources, class A, class B, class Output>
  static void multiply_strip(const Math& math, const Sources& lefts, std::ptrdiff_t start,
                             std::ptrdiff_t units, A a, B b, Output output) {
    if constexpr (windows)
      for_each_unit(units,
                    [&](std::ptrdiff_t u) { lay_left(math, lefts, start + u * unit, a + u * left_words); });
    const auto total = [&](std::ptrdiff_t u, int offset = 0) {
      if constexpr (!windows) lay_left(math, lefts, start + u * unit, a);
      return sum_terms(math, filled(a) + (windows ? u * left_words : 0), b + u * right_words, offset);
    };
    const auto finish = [&](std::ptrdiff_t u, const auto& x, int offset = 0) {
      put(math, output, u * unit + offset, x);
    };
    if constexpr (unit == Math::width) {
      in_two_stages<(strip > 1 && Math::Vec::model.is_vector_unit()), 1>(units, total, finish);
    } else {
      repeat<strip, 1>([&](int u) {
        repeat<unit / Math::width, unrolled>(
            [&](int i) { finish(u, total(u, i * Math::width), i * Math::width); });
      });
    }
  }

  template <class Sources, class To>
  static void lay_left(const Math& math, const Sources& sources, std::ptrdiff_t place, To to) {
    for_each_register([&](int column, int offset) {
      const auto x =
          math.template reduce<Basemul.left_reductions>(math.load(sources[column], place + offset));
      Form::lay_left(math, to + column * Form::left_words, offset, x);
    });
  }

  template <class Sources, class To>
  static void lay_right(const Math& math, const Sources& sources, std::ptrdiff_t place, To to,
                        const Word* zeta) {
    for_each_register([&](int column, int offset) {
      const auto x =
          math.template reduce<Basemul.right_reductions>(math.load(sources[column], place + offset));
      Form::lay_right(math, to + column * Form::right_words, offset, x, zeta);
    });
  }

  template <class A, class B>
  static auto sum_terms(const Math& math, A a, B b, int offset) {
    if constexpr (windows && Math::width > 1) {
      // Broadcasts come from memory, not by shuffles; and an indexed address would cost more in each term.
      a = a.hidden();
      b = b.hidden();
    }
    return sum_of_terms<Basemul>(math, [&](int column, int step) {
      return Form::term(math, a + column * Form::left_words, b + column * Form::right_words, offset, step);
    });
  }

  /// Laying out a register or two is so short that the loop would be a third of the work.
  template <class F>
  static void for_each_unit(std::ptrdiff_t units, F f) {
    constexpr int copies = columns * unit <= 2 * Math::width && strip % 4 == 0 ? 4 : 1;
    NTT_NO_UNROLL
    for (std::ptrdiff_t u = 0; u < units; u += copies) repeat<copies>([&](int i) { f(u + i); });
  }

  template <class F>
  static void for_each_register(F f) {
    repeat<columns, 8>([&](int column) {
      repeat<unit / Math::width, unrolled>([&](int i) { f(column, i * Math::width); });
    });
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
