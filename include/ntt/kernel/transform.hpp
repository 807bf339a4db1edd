// One direction of a transform: its passes, and its tables.
#pragma once

#include "ntt/kernel/in_order/driver.hpp"
#include "ntt/kernel/walker.hpp"
#include "ntt/plan/ring_shape.hpp"
#include "ntt/plan/transform_plan.hpp"
#include "ntt/plan/twiddles.hpp"
#include "ntt/support/table.hpp"

NTT_DETAIL_BEGIN

/// A direction's plan in the arithmetic Math. Kernels are templates on this, not on a ring.
template <class Math, TransformSpec Spec>
struct Planned {
  static constexpr TransformSpec spec = Spec;
  static constexpr TransformPlan plan = plan_transform(Math::model, Spec);
  static_assert(passes_line_up(plan, Math::width),
                "ntt: overflow: a pass does not take up what the last one left.");
  /// The passes before this one have no twiddle that depends on the input's scale.
  static constexpr int first_scaled_pass = Spec.scales() ? plan.count - 1 : plan.count;

  /// The words of twiddles that some passes have between them.
  static constexpr int table_words(int first, int last) {
    int words = 0;
    for (int p = first; p < last; ++p)
      words +=
          TwiddleWriter::pass_words(Math::model, Spec, plan.passes[p].shape, plan.passes[p].twiddle_words);
    return words;
  }
};

/// Pass P, for the columns in a head or for the rest. It loads what the pass before it was checked to store.
/// The scale of what it loads counts as 1 in an inverse, and as 0 forward. It is checked to add just its own
/// folds to that, so the real scale is the input's plus all folds, and the last table is written for that.
template <class Math, class Direction, int P, bool Head>
struct PassBody {
  static constexpr Codelet codelet =
      write_codelet(Math::model, Direction::spec, Direction::plan.passes[P].tile(Head));
  static constexpr int registers = Direction::plan.passes[P].shape.registers;
  static constexpr Bounds loaded = P == 0 ? Bounds{Direction::spec.input, Direction::spec.input}
                                          : Direction::plan.passes[P == 0 ? 0 : P - 1].output;
  static constexpr Range input = Head ? loaded.head : loaded.rest;
  static constexpr int scale = Direction::spec.inverse ? 1 : 0;
  static constexpr int output_scale =
      P == Direction::first_scaled_pass ? 0 : scale + Direction::spec.folds(Direction::plan.passes[P].shape);

  static constexpr Range stored(int reg) {
    const PassPlan& pass = Direction::plan.passes[P];
    return Head && stays_in_head(pass.shape, reg, Direction::spec.head) ? pass.output.head : pass.output.rest;
  }
};

NTT_KERNEL_BEGIN

template <class Math, class Direction, class Passes = std::make_integer_sequence<int, Direction::plan.count>>
struct TransformKernel;

template <class Math, class Direction, int... P>
struct TransformKernel<Math, Direction, std::integer_sequence<int, P...>> {
  using Word = typename Math::Word;
  static constexpr int length = Direction::spec.factors.length();
  static constexpr int chunk = cached_length(Direction::spec.factors, sizeof(Word));

  template <class Source, class Work, class Target>
  void operator()(const Constants<Word>* constants, const Word* table, const Word* scaled_table,
                  const Source* source, Work* work, Target* target) const {
    const Math math(*constants);
    const Word* const twiddles[] = {(P == Direction::first_scaled_pass
                                         ? scaled_table
                                         : table + constant<Direction::table_words(0, P)>)...};
    if constexpr (Math::Vec::model.in_order && std::is_same_v<Work, Target>) {
      // Working in the target saves the last pass a pointer.
      (run_in_order<P>(math, twiddles[P], source_of<P>(source, target), target), ...);
    } else if constexpr (Math::Vec::model.in_order) {
      (run_in_order<P>(math, twiddles[P], source_of<P>(source, work), target_of<P>(target, work)), ...);
    } else {
      Cursor<Word> cursors[] = {{0, twiddles[P]}...};
      for (std::ptrdiff_t end = chunk; end <= length; end += chunk)
        (advance<P>(math, cursors[P], end, source_of<P>(source, work), target_of<P>(target, work)), ...);
    }
  }

  template <int Pass, class Source, class Target>
  static void run_in_order(const Math& math, const Word* twiddles, const Source* source, Target* target) {
    using Head = PassBody<Math, Direction, Pass, true>;
    using Rest = PassBody<Math, Direction, Pass, false>;
    InOrderPass<Math, Direction, Pass, Head, Rest, Source, Target>(twiddles, source, target).run(math);
  }

  template <int Pass, class Source, class Target>
  static void advance(const Math& math, Cursor<Word>& cursor, std::ptrdiff_t end, const Source* source,
                      Target* target) {
    constexpr int stride = Direction::plan.passes[Pass].shape.stride;
    constexpr int group = Direction::plan.passes[Pass].shape.group();
    constexpr int head = Direction::spec.head_columns(Direction::plan.passes[Pass].shape);
    constexpr int words = Direction::spec.twisted ? 0 : Direction::plan.passes[Pass].twiddle_words;
    cursor.template advance<Direction::spec.inverse, group == length>(
        group, words, end, [&](std::ptrdiff_t at, const Word* twiddles) {
          if constexpr (head > 0)
            PassLoop<Math, PassBody<Math, Direction, Pass, true>>::template run<false>(
                math, source + at, target + at, stride, 0, head, twiddles);
          if constexpr (head < stride) {
            PassLoop<Math, PassBody<Math, Direction, Pass, false>>::template run<Direction::spec.twisted>(
                math, source + at, target + at, stride, head, stride, twiddles);
          }
        });
  }

  /// Only the first pass reads the source, and only the last writes the target.
  template <int Pass, class Source, class Work>
  static auto source_of(const Source* source, Work* work) {
    if constexpr (Pass == 0) {
      return source;
    } else {
      return work;
    }
  }
  template <int Pass, class Target, class Work>
  static auto target_of(Target* target, Work* work) {
    if constexpr (Pass + 1 == sizeof...(P)) {
      return target;
    } else {
      return work;
    }
  }
};

NTT_KERNEL_END

/// The twiddles of `Count` passes from `First` on, for an input that comes to this scale.
template <class Math, class Direction, std::uint64_t Prime, RootChoice Root, int First, int Count, int Scale>
struct TransformTwiddles {
  using Word = typename Math::Word;
  static constexpr int words = Direction::table_words(First, First + Count);
  static constexpr bool compilable = Direction::spec.factors.blocks() <= 4096;

  static constexpr void write(Word* table) {
    const TwiddleWriter writer(Math::model, Direction::spec.factors, Prime,
                               Root.find(Direction::spec.factors.order(), Prime));
    [&]<int... P>(std::integer_sequence<int, P...>) {
      ((table = writer.write_pass(
            table, Direction::spec, Direction::plan.passes[First + P].shape,
            twiddles_of<PassBody<Math, Direction, First + P, (Direction::spec.head > 0)>>, Scale)),
       ...);
    }(std::make_integer_sequence<int, Count>{});
  }
};

template <class Math, std::uint64_t Prime>
inline constexpr Constants<typename Math::Word> constants_of =
    make_constants<typename Math::Word>(Math::model, Prime);

/// Reads `source`, works in `work` and ends in `target`. Any of them may be the same memory. An inverse
/// leaves no scale, unless it is `unscaled`.
template <class Math, TransformSpec Spec, std::uint64_t Prime, RootChoice Root, class Source, class Work,
          class Target>
auto transform(Source source, Work* work, Target* target) {
  using Word = typename Math::Word;
  using Direction = Planned<Math, Spec>;
  static_assert(Spec.input.contains(Source::range) && (Spec.inverse || Source::scale == 0),
                "ntt: overflow: a transform was planned for a smaller input.");
  static_assert(Math::model.least <= Prime && Prime <= Math::model.q,
                "ntt: overflow: a prime lies outside its proof.");
  constexpr int plain = Direction::first_scaled_pass;
  constexpr int scale = Source::scale + Spec.folds();
  const Word* table = nullptr;
  const Word* scaled_table = nullptr;
  if constexpr (plain > 0) table = Table<TransformTwiddles<Math, Direction, Prime, Root, 0, plain, 0>>::get();
  if constexpr (Spec.scales())
    scaled_table = Table<TransformTwiddles<Math, Direction, Prime, Root, plain, 1, scale>>::get();
  Math::Vec::template run<TransformKernel<Math, Direction>>(&constants_of<Math, Prime>, table, scaled_table,
                                                            as_words<Word>(source.data()), work,
                                                            as_words<Word>(target));
  return filled(into<Direction::plan.output(), Spec.scales() ? 0 : scale>(target));
}

NTT_DETAIL_END
