// The base product for short blocks on a vector that is `in_order`: a whole block stays in registers.
#pragma once

#include "ntt/kernel/basemul/outputs.hpp"
#include "ntt/kernel/basemul/terms.hpp"
#include "ntt/kernel/in_order/driver.hpp"
#include "ntt/plan/twiddles.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// For plans where each coefficient is one wide sum, and goes into a sink or onto one. It moves values
/// through spare registers, which hold no range, and so states their ranges itself.
template <class Math, BasemulPlan Basemul, bool OneRow, int Multiple>
struct ShortBasemulKernel : Trusted {
  using Word = typename Math::Word;

  template <class Left, class Right, class Outputs>
  void operator()(const Constants<Word>* constants, const Word* table, std::ptrdiff_t length,
                  const Left* left, const Right* right, Outputs outputs, auto rows) const {
    if constexpr (OneRow && columns == 1) {
      single(Math(*constants), table, length, left[0], right[0], outputs[0]);
    } else {
      several<std::remove_cvref_t<decltype(outputs[0])>>(Math(*constants), table, length, left, right,
                                                         sinks_in(outputs), rows);
    }
  }

 private:
  using V = typename Math::Vec;
  using Reg = typename Math::Reg;

  static constexpr int block = Basemul.block;
  static constexpr int columns = Basemul.columns;
  static constexpr int parts = Math::model.parts;
  static constexpr auto size = static_cast<unsigned>(block);

  /// The types that the checked steps give to what waits in bare registers.
  template <class From, int Reductions>
  using Loaded =
      decltype(std::declval<Math>().template reduce<Reductions>(std::declval<Math>().load(From{}, 0)));
  template <class B>
  using Right = Loaded<B, Basemul.right_reductions>;

  /// Of b, and in a block of several of zeta b too.
  template <class B>
  static constexpr Range window =
      block == 1 ? Right<B>::range : hull(Right<B>::range, Math::model.product(Right<B>::range));

  /// From the top coefficient down, turning one more coefficient of b into zeta b for each.
  template <class A, class B, class Output>
  static void single(const Math& math, const Word* table, std::ptrdiff_t length, A left, B right,
                     Output output) {
    using Target = typename Output::Element;
    constexpr int unroll = Multiple % (4 * block) == 0 ? 4 : Multiple % (2 * block) == 0 ? 2 : 1;
    HiddenPointer<V, const typename A::Element, (block > 3)> lefts(left.data());
    HiddenPointer<V, const typename B::Element> rights(right.data());
    HiddenPointer<V, const Word> zetas(table);
    HiddenPointer<V, Target, false> target(output.data);
    const HiddenPointer<V, Target> end(output.data + length);
    do {
      repeat<unroll>([&](int u) {
        const auto from_left = label<A>(lefts.get() + u * block);
        const auto from_right = label<B>(rights.get() + u * block);
        typename V::Spare zeta[2];
        if constexpr (block > 1) {
          const Word* entry = zetas.get() + u * parts;
          repeat<parts>([&](int i) { zeta[i] = V::load_spare(entry + i); });
        }
        Reg a[size];
        Reg b[size];
        load<Basemul.left_reductions>(math, from_left, a);
        load<Basemul.right_reductions>(math, from_right, b);
        repeat<block>([&](int done) {
          const int k = block - 1 - done;
          typename V::Wide sum = V::mul_wide_apart(a[0], b[k]);
          repeat<block - 1>(
              [&](int j) { sum = V::mul_add_wide(sum, a[j + 1], b[(k + block - 1 - j) % block]); });
          store<A, B>(math, Output{target.get() + u * block + k}, sum);
          if (k > 0) b[k] = wrapped<B>(math, b[k], zeta);
        });
      });
      lefts.advance(unroll * block);
      rights.advance(unroll * block);
      if constexpr (block > 1) zetas.advance(unroll * parts);
      target.advance(unroll * block);
    } while (target.get() != end.get());
  }

  /// Each column's window on [zeta b, b] waits in spare registers, and serves every row.
  template <class Output, class A, class B, class Place>
  static void several(const Math& math, const Word* table, std::ptrdiff_t length, const A* left,
                      const B* right, const Place* outputs, auto rows) {
    const HiddenPointer<V, const A> first_left(left);
    const HiddenPointer<V, const B> rights(right);
    const HiddenPointer<V, const Place> first_output(outputs);
    HiddenPointer<V, const Word> zetas(table);
    NTT_NO_UNROLL
    for (std::ptrdiff_t start = 0; start != length; start = opaque(start + block)) {
      typename V::Spare zeta[2];
      if constexpr (block > 1) {
        const Word* entry = zetas.get();
        repeat<parts>([&](int i) { zeta[i] = V::load_spare(entry + i); });
        zetas.set(entry + parts);
      }
      typename V::Spare windows[static_cast<unsigned>(columns)][2 * size];
      repeat<columns>([&](int c) {
        Reg b[size];
        load<Basemul.right_reductions>(math, (rights.get()[c] + start).hidden(), b);
        repeat<block>([&](int i) {
          windows[c][block + i] = V::park(b[i]);
          if (i > 0) windows[c][i] = V::park(wrapped<B>(math, b[i], zeta));
        });
      });

      const auto row = [&](int r) {
        typename V::Wide sums[size];
        repeat<columns>([&](int c) {
          Reg a[size];
          load<Basemul.left_reductions>(math, (first_left.get()[r * columns + c] + start).hidden(), a);
          // Place i of the window meets a_j in coefficient i + j - block. Downwards, a_0 starts every sum.
          repeat<2 * block - 1>([&](int done) {
            const int i = 2 * block - 1 - done;
            const auto w = V::template unpark<Reg>(windows[c][i]);
            repeat<block>([&](int j) {
              const int k = i + j - block;
              if (k < 0 || k >= block) return;
              sums[k] = c == 0 && j == 0 ? V::mul_wide_apart(a[j], w) : V::mul_add_wide(sums[k], a[j], w);
            });
          });
        });
        const Output output{opaque(first_output.get()[r].data + start)};
        repeat<block>([&](int k) { store<A, B>(math, output + k, sums[k]); });
      };
      if constexpr (std::is_class_v<decltype(rows)>) {
        repeat<decltype(rows)::value, 4>(row);
      } else {
        NTT_NO_UNROLL
        for (int r = 0; r < (OneRow ? 1 : rows); ++r) row(r);
      }
    }
  }

  template <int Reductions, class From>
  static void load(const Math& math, From from, Reg* x) {
    repeat<block>([&](int i) { x[i] = V::in_register(math.load(from, i).raw()); });
    repeat<block>([&](int i) {
      x[i] = math.template reduce<Reductions>(label<Value<Reg, From::range, 0>>(x[i])).raw();
    });
  }

  template <class B>
  static Reg wrapped(const Math& math, Reg b, const typename V::Spare* zeta) {
    if constexpr (block > 1) {
      Word entry[2];
      repeat<parts>([&](int i) { entry[i] = V::template unpark<Word>(zeta[i]); });
      b = V::in_register(math.multiply(label<Right<B>>(b), Multiplier<V>{entry}).raw());
    }
    return b;
  }

  template <class A, class B, class Output>
  static void store(const Math& math, Output output, typename V::Wide sum) {
    constexpr Range term = Loaded<A, Basemul.left_reductions>::range * window<B>;
    constexpr int terms = columns * block;
    static_assert(terms <= V::model.wide_terms);
    const auto x = math.reduce_wide(label<WideValue<typename V::Wide, term.times(terms), terms>>(sum));
    put(math, output, 0, x);
    V::in_register(x.raw());  // two stores are quicker than the one `strd` that they would merge into
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
