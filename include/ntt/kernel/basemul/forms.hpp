// The two ways to lay out a block's operands, so that each step of its product is a load and a
// multiplication.
#pragma once

#include "ntt/kernel/basemul/outputs.hpp"
#include "ntt/kernel/basemul/terms.hpp"
#include "ntt/plan/basemul_plan.hpp"
#include "ntt/plan/factorization.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Blocks of whole registers. Coefficient i is the sum of a_j w_(k + i - j), where w is [zeta b, b]: a
/// broadcast times an unaligned load, with no shuffle.
template <class Math, int Block>
struct WindowForm {
  using V = typename Math::Vec;
  static constexpr BasemulForm form = basemul_form(V::model, Block);
  static constexpr int unit = Block;
  static constexpr int left_words = Block;
  static constexpr int right_words = 2 * Block;
  static constexpr int zeta_words = Math::model.parts * V::model.repeat;

  /// A window runs against a, so a `dot` of two terms needs each pair of a turned round.
  template <class To, class A>
  static void lay_left(const Math& math, To to, int offset, const A& a) {
    if constexpr (form.terms == 2) {
      math.store(to, offset, math.template shuffle<swapped_lanes(Math::width, 1)>(a, a));
    } else {
      math.store(to, offset, a);
    }
  }

  template <class To, class B>
  static void lay_right(const Math& math, To to, int offset, const B& b, const typename Math::Word* zeta) {
    math.store(to, offset, math.multiply(b, Multiplier<V>{zeta}));
    math.store(to, Block + offset, b);
  }

  template <class Left, class Right>
  static auto term(const Math& math, Left left, Right right, int offset, int step) {
    const int j = step * form.terms;
    const int start = Block + offset - j;
    const auto a = spread(math, left, j);
    if constexpr (form.uses_dot) {
      return math.dot(a, math.load(right, start + 1 - form.terms), math.load(right, start + 2 - form.terms));
    } else {
      return math.product(a, math.load(right, start));
    }
  }

  /// One step's terms of a, repeated along a register.
  template <class Left>
  static auto spread(const Math& math, Left left, int j) {
    if constexpr (form.terms == Math::width) {
      return math.load(left, j);
    } else {
      constexpr bool repeats = form.terms == V::model.repeat;
      static_assert(form.terms == 1 || repeats, "a broadcast must repeat one step's terms");
      return math.template broadcast<repeats>(left, j);
    }
  }
};

/// Several blocks in a register. For each step, shuffles spread one term of a over its block, and turn b by
/// as much, with zeta b coming in at the end. The values are in the layout after so many `Exchanges`.
template <class Math, int Block, int Exchanges>
struct RegisterForm {
  using V = typename Math::Vec;
  static constexpr BasemulForm form = basemul_form(V::model, Block);
  static constexpr int unit = Math::width;
  static constexpr int left_words = form.steps * unit;
  static constexpr int right_words = Block * unit;
  static constexpr int zeta_words = Math::model.parts * unit;

  /// For each lane, the lane that holds coefficient `source(i)` of its block, where i is its own; a negative
  /// coefficient comes from the second register, counted from the block's end.
  template <class F>
  static constexpr Indices within_block(F source) {
    const Layout layout(V::model, Exchanges);
    Indices indices{};
    for (int lane = 0; lane < unit; ++lane) {
      const int index = layout.index_at(lane);
      const int wanted = source(index % Block);
      const int place = layout.place_of(index - index % Block + (wanted + Block) % Block);
      indices.from[lane] = static_cast<std::uint8_t>(place + (wanted < 0 ? unit : 0));
    }
    return indices;
  }
  static constexpr Indices spread(int step) {
    return within_block([=](int i) { return step * form.terms + i % form.terms; });
  }
  /// With two terms a step, part 0 serves the even outputs and part 1 the odd.
  static constexpr Indices turned(int step, int part) {
    return within_block(
        [=](int i) { return i - i % form.terms + part - (step * form.terms + i % form.terms); });
  }

  template <class To, class A>
  static void lay_left(const Math& math, To to, int, const A& a) {
    for_each_constant<form.steps>([&]<int Step>() {
      if constexpr (form.steps == 1) {
        math.store(to, 0, a);
      } else {
        math.store(to, Step * unit, math.template shuffle<spread(Step)>(a, a));
      }
    });
  }

  template <class To, class B>
  static void lay_right(const Math& math, To to, int, const B& b, const typename Math::Word* zeta) {
    const auto wrapped = math.multiply(b, Multiplier<V, unit>{zeta});
    for_each_constant<Block>([&]<int Index>() {
      if constexpr (Index == 0 && form.twists_pairs()) {
        math.store(to, 0, wrapped);
      } else {
        math.store(to, Index * unit,
                   math.template shuffle<turned(Index / form.terms, Index % form.terms)>(b, wrapped));
      }
    });
  }

  template <class Left, class Right>
  static auto term(const Math& math, Left left, Right right, int, int step) {
    if constexpr (form.uses_dot) {
      return math.dot(math.load(left, step * unit), math.load(right, 2 * step * unit),
                      math.load(right, (2 * step + 1) * unit));
    } else {
      return math.product(math.load(left, step * unit), math.load(right, step * unit));
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
