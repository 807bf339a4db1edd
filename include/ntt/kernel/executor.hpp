// The one kernel of every transform: it has a planned codelet checked, and runs it on a tile of bare
// registers.
#pragma once

#include "ntt/arch/straight_line.hpp"
#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/codelet.hpp"
#include "ntt/plan/layout.hpp"
#include "ntt/proof/codelet_check.hpp"

NTT_DETAIL_BEGIN

/// Whether a vector compares each value with its range, as the tests' does.
template <class V>
inline constexpr bool observes = requires { &V::observe; };

/// A codelet that has passed the check. Nothing runs one but through this.
template <class Math, class Body>
struct Proved {
  static constexpr int count = Body::codelet.op_count;
  static constexpr CheckedCodelet<count> checked = proved::check_codelet<Body>(Math::model);
  static_assert(checked.flaw != Flaw::leaves_word, "ntt: overflow: this value can leave the word.");
  static_assert(checked.flaw != Flaw::leaves_buffer,
                "ntt: overflow: this value can leave its buffer's range.");
  static_assert(checked.flaw != Flaw::mixes_scales, "ntt: a pass mixes values of two scales.");
  static_assert(checked.flaw != Flaw::skips_part, "ntt: overflow: a pass leaves part of its tile as it was.");

  template <class Source, class Target>
  struct InMemory {
    static_assert(converts<Source>(Math::model, Body::input),
                  "ntt: overflow: this value can leave the word.");
    static_assert(converts<Target>(Math::model, checked.stored),
                  "ntt: overflow: this value can leave its buffer's range.");
    static constexpr bool is_checked = true;
  };

  /// Whether a step's code depends on its ranges. Otherwise all codelets share it.
  static constexpr bool has_own_steps =
      observes<typename Math::Vec> || !requires { Math::Reducer::ignores_range; };

  /// A forward tile that spills anyway is quicker where the compiler may put each sum off until its use.
  static constexpr bool is_pinned = Body::scale != 0 || Body::registers < Math::model.vec.spilling_tile;

  static constexpr Range operand(int place) { return checked.range[Body::codelet.ops[place].x]; }

  struct List {
    std::uint64_t step[static_cast<unsigned>(count)];
    std::uint64_t argument[static_cast<unsigned>(count)];
  };

  /// A product's argument becomes its twiddle's lanes.
  static constexpr List listed() {
    List steps{};
    for (int i = 0; i < count; ++i) {
      const Op& op = Body::codelet.ops[i];
      const bool moves = op.code == OpCode::load || op.code == OpCode::store;
      const bool multiplies = op.code == OpCode::multiply;
      const bool is_unique = has_own_steps && (observes<typename Math::Vec> || multiplies ||
                                               op.code == OpCode::reduce || op.code == OpCode::fold);
      steps.step[i] = pack_step(static_cast<int>(op.code), op.x, op.y,
                                moves || multiplies ? Body::codelet.index_of(i) : 0, is_unique);
      steps.argument[i] = multiplies ? static_cast<std::uint64_t>(Body::codelet.twiddle_of(i).lanes)
                          : moves    ? 0
                                     : op.argument;
    }
    return steps;
  }
  static constexpr List list = listed();
};

NTT_KERNEL_BEGIN

/// Where one tile's registers and twiddles are.
template <class Math, class Source, class Target>
struct Tile {
  using Vec = typename Math::Vec;
  const Math& math;
  const Source* source;
  Target* target;
  std::ptrdiff_t stride;
  const typename Math::Word* twiddles;
};

/// What each kind of step does. `Own` is their Proved codelet if they need its ranges, and else void.
/// `Pinned` results are computed in the codelet's order.
template <class Own, bool Pinned>
struct BareSteps {
  /// `index` is the register that it moves, or where its twiddle is.
  template <int Code, std::uint64_t Argument, int Place, class Math, class Source, class Target>
  static typename Math::Reg run(const Tile<Math, Source, Target>& tile, const typename Math::Reg& x,
                                const typename Math::Reg& y, int index) {
    const Math& math = tile.math;
    using V = typename Math::Vec;
    constexpr auto code = static_cast<OpCode>(Code);
    typename Math::Reg result = x;  // NOLINT(performance-unnecessary-copy-initialization)
    if constexpr (code == OpCode::store) {
      V::store(tile.target + index * tile.stride, x);
    } else {
      if constexpr (code == OpCode::load) {
        result = V::load(tile.source + index * tile.stride);
      } else if constexpr (code == OpCode::zero) {
        result = V::splat(0);
      } else if constexpr (code == OpCode::shuffle) {
        result = V::template shuffle<Relayout::unpacked(Argument).indices(V::model)>(x, y);
      } else if constexpr (code == OpCode::multiply) {
        result = math.template bare_product<operand<Math>(Place)>(
            x, Multiplier<V, int{Argument}>{tile.twiddles + index});
      } else {
        result = math.template bare<code, Argument, operand<Math>(Place)>(x, y);
      }
      if constexpr (Pinned && requires { V::in_order(result); }) V::in_order(result);
    }
    if constexpr (observes<V>)
      V::observe(result, constant_range<Own::checked.range[Place]>, math.modulus, Math::model.q);
    return result;
  }

 private:
  template <Range R>
  static constexpr Range constant_range = R;

  template <class Math>
  static constexpr Range operand([[maybe_unused]] int place) {
    if constexpr (std::is_void_v<Own>) {
      return Math::model.word;
    } else {
      return Own::operand(place);
    }
  }
};

template <class Math, class Body>
using StepsOf = BareSteps<std::conditional_t<Proved<Math, Body>::has_own_steps, Proved<Math, Body>, void>,
                          Proved<Math, Body>::is_pinned>;

template <class Math, class Body, class Places = std::make_integer_sequence<int, Body::codelet.op_count>>
struct PassLoop;

template <class Math, class Body, int... Place>
struct PassLoop<Math, Body, std::integer_sequence<int, Place...>> {
  /// Runs the codelet on the columns from `first` up to `last` of one group. In a twisted form each column
  /// has its own twiddles.
  template <bool Twisted, class Source, class Target>
  static void run(const Math& math, const Source* source, Target* target, std::ptrdiff_t stride,
                  std::ptrdiff_t first, std::ptrdiff_t last, const typename Math::Word* twiddles) {
    using Checked = Proved<Math, Body>;
    static_assert(Checked::template InMemory<Source, Target>::is_checked);
    NTT_NO_UNROLL
    for (std::ptrdiff_t column = first; column < last; column += Math::width) {
      StraightLine<typename Math::Reg, StepsOf<Math, Body>, Tile<Math, Source, Target>>::run(
          {math, source + column, target + column, stride, twiddles}, std::integer_sequence<int, Place...>{},
          StepList<Checked::list.step[Place]...>{}, StepList<Checked::list.argument[Place]...>{});
      if constexpr (Twisted) twiddles += constant<Body::codelet.twiddles.words>;
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END
