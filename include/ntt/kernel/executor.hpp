// The one kernel of every transform: it runs a planned codelet on a tile of registers, and types each step.
#pragma once

#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/codelet.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Where one tile's registers and twiddles are.
template <class M, class Source, class Target>
struct Tile {
  const M& m;
  const Source* source;
  Target* target;
  std::ptrdiff_t stride;
  const typename M::Word* twiddles;
};

/// A step on operands of the types X and Y. A load's X and a store's Y describe memory, and a product's Y is
/// its Multiplier. `index` is the register or the twiddle, which leaves the type alone; so alike steps share
/// one function, and compile once.
template <class M, OpCode Code, std::uint64_t Argument, class X, class Y>
struct Step : Trusted {
  using V = typename M::Vec;

  template <class T>
  static auto run(const T& tile, const typename M::Reg& x, const typename M::Reg& y, int index) {
    const M& m = tile.m;
    if constexpr (Code == OpCode::load) {
      return m.load(assume<X::range, X::scale>(tile.source), index * tile.stride);
    } else if constexpr (Code == OpCode::store) {
      m.store(into<Y::range, Y::scale>(tile.target), index * tile.stride, label<X>(x));
      return label<X>(x);
    } else if constexpr (Code == OpCode::zero) {
      return m.zero();
    } else if constexpr (Code == OpCode::add) {
      return m.add(label<X>(x), label<Y>(y));
    } else if constexpr (Code == OpCode::subtract) {
      return m.template subtract<Argument>(label<X>(x), label<Y>(y));
    } else if constexpr (Code == OpCode::multiply) {
      return m.multiply(label<X>(x), Y{tile.twiddles + index});
    } else if constexpr (Code == OpCode::shuffle) {
      return m.template shuffle<Relayout::unpacked(Argument).indices(V::model)>(label<X>(x), label<Y>(y));
    } else {
      return m.template apply<Reduction{Code, Argument}>(label<X>(x));
    }
  }
};

template <class M, OpCode Code, std::uint64_t Argument, class X, class Y = void>
struct TypedStep {
  template <class T>
  static void run(const T& tile, typename M::Reg& result, const typename M::Reg& x, const typename M::Reg& y,
                  int index) {
    result = Step<M, Code, Argument, X, Y>::run(tile, x, y, index).raw();
    if constexpr (Code != OpCode::store && requires { M::Vec::in_order(result); }) M::Vec::in_order(result);
  }

  using Result = decltype(Step<M, Code, Argument, X, Y>::run(
      std::declval<Tile<M, typename M::Word, typename M::Word>>(), {}, {}, 0));
};

/// Step Index of a codelet, with the types that its operands' steps gave them, and the type of its own
/// result. `Body` holds the `codelet` for so many `registers`, the `input` range and `scale` of what it
/// loads, the range `stored(reg)` that it may store, and the `output_scale`.
template <class M, class Body, int Index, OpCode Code = Body::codelet.ops[Index].code>
struct Node;

template <class M, class Body, int Index>
using ResultOf = typename Node<M, Body, Index>::Result;

template <class M, class Body, int Index, OpCode Code>
struct Node
    : TypedStep<M, Code, Body::codelet.ops[Index].argument, ResultOf<M, Body, Body::codelet.ops[Index].x>,
                ResultOf<M, Body, Body::codelet.ops[Index].y>> {};

template <class M, class Body, int Index>
struct Node<M, Body, Index, OpCode::zero> : TypedStep<M, OpCode::zero, 0, void> {};

template <class M, class Body, int Index>
struct Node<M, Body, Index, OpCode::load>
    : TypedStep<M, OpCode::load, 0, Buffer<void, Body::input, Body::scale>> {};

template <class M, class Body, int Index>
struct Node<M, Body, Index, OpCode::store>
    : TypedStep<M, OpCode::store, 0, ResultOf<M, Body, Body::codelet.ops[Index].x>,
                Buffer<void, Body::stored(static_cast<int>(Body::codelet.ops[Index].argument)),
                       Body::output_scale>> {};

template <class M, class Body, int Index>
struct Node<M, Body, Index, OpCode::multiply>
    : TypedStep<M, OpCode::multiply, 0, ResultOf<M, Body, Body::codelet.ops[Index].x>,
                Multiplier<typename M::Vec, Body::codelet.twiddle_of(Index).lanes,
                           Body::codelet.twiddle_of(Index).scaled ? Body::scale + Body::codelet.folds : 0>> {
};

template <class Body, class Steps = std::make_integer_sequence<int, Body::codelet.op_count>>
struct PassLoop;

template <class Body, int... Index>
struct PassLoop<Body, std::integer_sequence<int, Index...>> {
  static_assert(stores_whole_tile(Body::codelet, Body::registers),
                "ntt: overflow: a pass leaves part of its tile as it was.");

  /// Runs the codelet on the columns from `first` up to `last` of one group. In a twisted form each column
  /// has its own twiddles.
  template <bool Twisted, class M, class Source, class Target>
  static void run(const M& m, const Source* source, Target* target, std::ptrdiff_t stride,
                  std::ptrdiff_t first, std::ptrdiff_t last, const typename M::Word* twiddles) {
    NTT_NO_UNROLL
    for (std::ptrdiff_t column = first; column < last; column += M::width) {
      const Tile<M, Source, Target> tile{m, source + column, target + column, stride, twiddles};
      typename M::Reg results[sizeof...(Index)];
      results[0] = M::Vec::splat(0);  // stands in for the operands that a load lacks
      [[maybe_unused]] const bool in_order[] = {
          (Node<M, Body, Index>::run(tile, results[Index], results[constant<Body::codelet.ops[Index].x>],
                                     results[constant<Body::codelet.ops[Index].y>],
                                     constant<Body::codelet.index_of(Index)>),
           true)...};
      if constexpr (Twisted) twiddles += constant<Body::codelet.twiddles.words>;
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
