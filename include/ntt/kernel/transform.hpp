// One direction of a transform: its passes, and its tables.
#pragma once

#include "ntt/kernel/in_order/driver.hpp"
#include "ntt/kernel/walker.hpp"
#include "ntt/plan/ring_shape.hpp"
#include "ntt/plan/transform_plan.hpp"
#include "ntt/plan/twiddles.hpp"
#include "ntt/support/table.hpp"

NTT_DETAIL_BEGIN

/// A direction's plan in the arithmetic M. Kernels are templates on this, not on a ring.
template <class M, TransformSpec Spec>
struct Planned {
  static constexpr TransformSpec spec = Spec;
  static constexpr TransformPlan plan = plan_transform(M::model, Spec);
  static_assert(passes_line_up(plan, M::width),
                "ntt: overflow: a pass does not take up what the last one left.");
  /// The passes before this one have no twiddle that depends on the input's scale.
  static constexpr int first_scaled_pass = Spec.scales() ? plan.count - 1 : plan.count;

  /// The words of twiddles that some passes have between them.
  static constexpr int table_words(int first, int last) {
    int words = 0;
    for (int p = first; p < last; ++p)
      words += TwiddleWriter::pass_words(M::model, Spec, plan.passes[p].shape, plan.passes[p].twiddle_words);
    return words;
  }
};

/// Pass P, for the columns in a head or for the rest. It loads what the pass before it was checked to store.
/// The scale of what it loads counts as 1 in an inverse, and as 0 forward. It is checked to add just its own
/// folds to that, so the real scale is the input's plus all folds, and the last table is written for that.
template <class M, class S, int P, bool Head>
struct PassBody {
  static constexpr Codelet codelet = write_codelet(M::model, S::spec, S::plan.passes[P].tile(Head));
  static constexpr int registers = S::plan.passes[P].shape.registers;
  static constexpr Bounds loaded =
      P == 0 ? Bounds{S::spec.input, S::spec.input} : S::plan.passes[P == 0 ? 0 : P - 1].output;
  static constexpr Range input = Head ? loaded.head : loaded.rest;
  static constexpr int scale = S::spec.inverse ? 1 : 0;
  static constexpr int output_scale =
      P == S::first_scaled_pass ? 0 : scale + S::spec.folds(S::plan.passes[P].shape);

  static constexpr Range stored(int reg) {
    const PassPlan& pass = S::plan.passes[P];
    return Head && stays_in_head(pass.shape, reg, S::spec.head) ? pass.output.head : pass.output.rest;
  }
};

NTT_KERNEL_BEGIN

template <class M, class S, class Passes = std::make_integer_sequence<int, S::plan.count>>
struct TransformKernel;

template <class M, class S, int... P>
struct TransformKernel<M, S, std::integer_sequence<int, P...>> {
  using Word = typename M::Word;
  static constexpr int length = S::spec.factors.length();
  static constexpr int chunk = cached_length(S::spec.factors, sizeof(Word));

  template <class Source, class Work, class Target>
  void operator()(const Constants<Word>* constants, const Word* table, const Word* scaled_table,
                  const Source* source, Work* work, Target* target) const {
    const M m(*constants);
    const Word* const twiddles[] = {
        (P == S::first_scaled_pass ? scaled_table : table + constant<S::table_words(0, P)>)...};
    if constexpr (M::Vec::model.in_order && std::is_same_v<Work, Target>) {
      // Working in the target saves the last pass a pointer.
      (run_in_order<P>(m, twiddles[P], source_of<P>(source, target), target), ...);
    } else if constexpr (M::Vec::model.in_order) {
      (run_in_order<P>(m, twiddles[P], source_of<P>(source, work), target_of<P>(target, work)), ...);
    } else {
      Cursor<Word> cursors[] = {{0, twiddles[P]}...};
      for (std::ptrdiff_t end = chunk; end <= length; end += chunk)
        (advance<P>(m, cursors[P], end, source_of<P>(source, work), target_of<P>(target, work)), ...);
    }
  }

  template <int Pass, class Source, class Target>
  static void run_in_order(const M& m, const Word* twiddles, const Source* source, Target* target) {
    using Head = PassBody<M, S, Pass, true>;
    using Rest = PassBody<M, S, Pass, false>;
    InOrderPass<M, S, Pass, Head, Rest, Source, Target>(twiddles, source, target).run(m);
  }

  template <int Pass, class Source, class Target>
  static void advance(const M& m, Cursor<Word>& cursor, std::ptrdiff_t end, const Source* source,
                      Target* target) {
    constexpr int stride = S::plan.passes[Pass].shape.stride;
    constexpr int group = S::plan.passes[Pass].shape.group();
    constexpr int head = S::spec.head_columns(S::plan.passes[Pass].shape);
    constexpr int words = S::spec.twisted ? 0 : S::plan.passes[Pass].twiddle_words;
    cursor.template advance<S::spec.inverse, group == length>(
        group, words, end, [&](std::ptrdiff_t at, const Word* twiddles) {
          if constexpr (head > 0)
            PassLoop<M, PassBody<M, S, Pass, true>>::template run<false>(m, source + at, target + at, stride, 0,
                                                                      head, twiddles);
          if constexpr (head < stride) {
            PassLoop<M, PassBody<M, S, Pass, false>>::template run<S::spec.twisted>(
                m, source + at, target + at, stride, head, stride, twiddles);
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
template <class M, class S, std::uint64_t Prime, RootChoice Root, int First, int Count, int Scale>
struct TransformTwiddles {
  using Word = typename M::Word;
  static constexpr int words = S::table_words(First, First + Count);
  static constexpr bool compilable = S::spec.factors.blocks() <= 4096;

  static constexpr void write(Word* table) {
    const TwiddleWriter writer(M::model, S::spec.factors, Prime, Root.find(S::spec.factors.order(), Prime));
    [&]<int... P>(std::integer_sequence<int, P...>) {
      ((table = writer.write_pass(table, S::spec, S::plan.passes[First + P].shape,
                                  twiddles_of<PassBody<M, S, First + P, (S::spec.head > 0)>>, Scale)),
       ...);
    }(std::make_integer_sequence<int, Count>{});
  }
};

template <class M, std::uint64_t Prime>
inline constexpr Constants<typename M::Word> constants_of = make_constants<typename M::Word>(M::model, Prime);

/// Reads `source`, works in `work` and ends in `target`. Any of them may be the same memory. An inverse
/// leaves no scale, unless it is `unscaled`.
template <class M, TransformSpec Spec, std::uint64_t Prime, RootChoice Root, class Source, class Work,
          class Target>
auto transform(Source source, Work* work, Target* target) {
  using Word = typename M::Word;
  using S = Planned<M, Spec>;
  static_assert(Spec.input.contains(Source::range) && (Spec.inverse || Source::scale == 0),
                "ntt: overflow: a transform was planned for a smaller input.");
  static_assert(M::model.least <= Prime && Prime <= M::model.q,
                "ntt: overflow: a prime lies outside its proof.");
  constexpr int plain = S::first_scaled_pass;
  constexpr int scale = Source::scale + Spec.folds();
  const Word* table = nullptr;
  const Word* scaled_table = nullptr;
  if constexpr (plain > 0) table = Table<TransformTwiddles<M, S, Prime, Root, 0, plain, 0>>::get();
  if constexpr (Spec.scales())
    scaled_table = Table<TransformTwiddles<M, S, Prime, Root, plain, 1, scale>>::get();
  M::Vec::run(TransformKernel<M, S>{}, &constants_of<M, Prime>, table, scaled_table,
              as_words<Word>(source.data()), work, as_words<Word>(target));
  return filled(into<S::plan.output(), Spec.scales() ? 0 : scale>(target));
}

NTT_DETAIL_END
