// One direction of a transform: its passes, in an order that keeps the data in cache, and its table.
#pragma once

#include "ntt/kernel/in_order/driver.hpp"
#include "ntt/plan/transform_plan.hpp"
#include "ntt/plan/twiddles.hpp"
#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

/// A direction's schedule and codelets in the arithmetic M. Kernels are templates on this, not on a ring.
template <class M, TransformSpec Spec>
struct Scheduled {
  static constexpr TransformSpec spec = Spec;
  static constexpr TransformPlan schedule = plan_transform(M::model, Spec);

  /// Where a pass's twiddles start in the table.
  static constexpr int table_offset(int pass) {
    int words = 0;
    for (int p = 0; p < pass; ++p) {
      words += TwiddleWriter::pass_words(M::model, Spec, schedule.passes[p].shape,
                                         schedule.passes[p].twiddle_words);
    }
    return words;
  }
};

/// Pass P, for the columns in a head or for the rest. It loads what the pass before it was checked to store.
template <class M, class S, int P, bool Head>
struct PassBody {
  static constexpr Codelet codelet = write_codelet(M::model, S::spec, S::schedule.passes[P].tile(Head));
  static constexpr Bounds loaded =
      P == 0 ? Bounds{S::spec.input, S::spec.input} : S::schedule.passes[P == 0 ? 0 : P - 1].output;
  static constexpr Range input = Head ? loaded.head : loaded.rest;
  static constexpr int scale = S::spec.scale;
  static constexpr int output_scale =
      S::spec.inverse && !S::spec.unscaled && P + 1 == S::schedule.count ? 0 : scale;

  static constexpr Range stored(int reg) {
    const PassPlan& pass = S::schedule.passes[P];
    return Head && stays_in_head(pass.shape, reg, S::schedule.head) ? pass.output.head : pass.output.rest;
  }
};

/// Passes work on this much at a time once their groups fit into it.
constexpr int cached_length(const Factorization& factors, int word_bytes) {
  int layer = 0;
  while (layer < factors.layers() && factors.node_size(layer) > 16384 / word_bytes) ++layer;
  return factors.node_size(layer);
}

NTT_KERNEL_BEGIN

/// How far a pass has come.
template <class Word>
struct Cursor {
  std::ptrdiff_t position;
  const Word* twiddles;
};

template <class M, class S, class Passes = std::make_integer_sequence<int, S::schedule.count>>
struct TransformKernel;

template <class M, class S, int... P>
struct TransformKernel<M, S, std::integer_sequence<int, P...>> {
  using Word = typename M::Word;
  static constexpr int length = S::spec.factors.length();
  static constexpr int chunk = cached_length(S::spec.factors, sizeof(Word));
  static constexpr int offsets[] = {S::table_offset(P)...};

  template <class Source, class Target>
  void operator()(const Constants<Word>* constants, const Word* table, const Source* source, Word* work,
                  Target* target) const {
    const M m(*constants);
    if constexpr (M::Vec::model.in_order) {
      // Working in the target, where that holds words, saves the last pass a pointer.
      if constexpr (sizeof(Target) == sizeof(Word)) {
        Word* const words = reinterpret_cast<Word*>(target);
        (run_in_order<P>(m, table, source_of<P>(source, words), words), ...);
      } else {
        (run_in_order<P>(m, table, source_of<P>(source, work), target_of<P>(target, work)), ...);
      }
    } else {
      Cursor<Word> cursors[] = {{0, table + offsets[P]}...};
      for (std::ptrdiff_t end = chunk; end <= length; end += chunk) {
        (advance<P>(m, cursors[P], end, source_of<P>(source, work), target_of<P>(target, work)), ...);
      }
    }
  }

  template <int I, class Source, class Target>
  static void run_in_order(const M& m, const Word* table, const Source* source, Target* target) {
    using Head = PassBody<M, S, I, true>;
    using Rest = PassBody<M, S, I, false>;
    InOrderPass<M, S, I, Head, Rest, Source, Target>(table + offsets[I], source, target).run(m);
  }

  /// A forward pass runs each group that starts before `end`, and an inverse pass each that is over by then.
  template <int I, class Source, class Target>
  static void advance(const M& m, Cursor<Word>& cursor, std::ptrdiff_t end, const Source* source,
                      Target* target) {
    constexpr int stride = S::schedule.passes[I].shape.stride;
    constexpr int group = S::schedule.passes[I].shape.group();
    constexpr int head = smaller(S::schedule.head, stride);
    constexpr int words = S::spec.twisted ? 0 : S::schedule.passes[I].twiddle_words;
    constexpr int ahead = S::spec.inverse ? group : 1;
#pragma GCC unroll 1
    for (; cursor.position + ahead <= end; cursor.position += group, cursor.twiddles += words) {
      // Or g++ copies the body for each of a few groups, which costs compile time and instruction cache.
      if constexpr (group < length) cursor.position = opaque(cursor.position);
      const Source* from = source + cursor.position;
      Target* to = target + cursor.position;
      if constexpr (head > 0)
        PassLoop<PassBody<M, S, I, true>>::template run<false>(m, from, to, stride, 0, head, cursor.twiddles);
      if constexpr (head < stride) {
        PassLoop<PassBody<M, S, I, false>>::template run<S::spec.twisted>(m, from, to, stride, head, stride,
                                                                          cursor.twiddles);
      }
    }
  }

  /// Only the first pass reads the source, and only the last writes the target.
  template <int I, class Source>
  static auto source_of(const Source* source, Word* work) {
    if constexpr (I == 0) {
      return source;
    } else {
      return work;
    }
  }
  template <int I, class Target>
  static auto target_of(Target* target, Word* work) {
    if constexpr (I + 1 == sizeof...(P)) {
      return target;
    } else {
      return work;
    }
  }
};

NTT_KERNEL_END

template <class M, class S, std::uint64_t Prime, RootChoice Root>
struct TransformTwiddles {
  using Word = typename M::Word;
  static constexpr int words = S::table_offset(S::schedule.count);
  static constexpr bool compilable = S::spec.factors.blocks() <= 4096;
  template <int P>
  static constexpr Twiddles twiddles = PassBody<M, S, P, (S::schedule.head > 0)>::codelet.twiddles;

  static constexpr void write(Word* table) {
    const TwiddleWriter writer(M::model, S::spec.factors, Prime, Root.find(S::spec.factors.order(), Prime));
    [&]<int... P>(std::integer_sequence<int, P...>) {
      ((table = writer.write_pass(table, S::spec, S::schedule.passes[P].shape, twiddles<P>)), ...);
    }(std::make_integer_sequence<int, S::schedule.count>{});
  }
};

template <class M, std::uint64_t Prime>
inline constexpr Constants<typename M::Word> constants_of = make_constants<typename M::Word>(M::model, Prime);

/// Reads `source`, works in `work` and ends in `target`, with no scale left after an inverse. Any of them may
/// be the same memory.
template <class M, class S, std::uint64_t Prime, RootChoice Root, class Source, class Target>
auto transform(Source source, typename M::Word* work, Target* target) {
  static_assert(S::spec.input.contains(Source::range) && S::spec.scale == Source::scale,
                "ntt: overflow: a transform was planned for a smaller input.");
  M::Vec::run(TransformKernel<M, S>{}, &constants_of<M, Prime>,
              Table<TransformTwiddles<M, S, Prime, Root>>::get(), source.data, work, target);
  return Buffer<Target, S::schedule.output(), S::spec.inverse && !S::spec.unscaled ? 0 : S::spec.scale>{
      target};
}

NTT_DETAIL_END
