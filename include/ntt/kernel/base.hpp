// The base product: for each row, the sum over columns of left times right, modulo each x^block - zeta.
#pragma once

#include "ntt/kernel/transform.hpp"
#include "ntt/plan/base.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Blocks of whole registers. Coefficient i is the sum of a_j w_(k + i - j), where w is [zeta b, b]: a
/// broadcast times an unaligned load, with no shuffle.
template <class M, int Block>
struct WindowForm {
  using L = typename M::Lane;
  static constexpr BaseForm form = base_form(L::model, Block);
  static constexpr int unit = Block;
  static constexpr int left_words = Block;
  static constexpr int right_words = Block == 1 ? 1 : 2 * Block;
  static constexpr int zeta_words = Block == 1 ? 0 : M::field.parts * L::model.repeat;

  /// A window runs against a, so a `dot` of two terms needs each pair of a turned round.
  template <class To, class A>
  static void lay_left(const M& m, To to, int offset, const A& a) {
    if constexpr (form.terms == 2) {
      m.store(to, offset, m.template shuffle<swapped_pairs(M::width)>(a, a));
    } else {
      m.store(to, offset, a);
    }
  }

  template <class To, class B>
  static void lay_right(const M& m, To to, int offset, const B& b, const typename M::Word* zeta) {
    if constexpr (Block > 1) m.store(to, offset, m.multiply(b, Multiplier<L, false>{zeta}));
    m.store(to, right_words - Block + offset, b);
  }

  template <class Left, class Right>
  static auto term(const M& m, Left left, Right right, int offset, int step) {
    const int j = step * form.terms;
    const int start = right_words - Block + offset - j;
    const auto a = m.template typed<Left::range>(splat_terms(left.data + j));
    if constexpr (form.uses_dot) {
      return m.dot(a, m.load(right, start + 1 - form.terms), m.load(right, start + 2 - form.terms));
    } else {
      return m.product(a, m.load(right, start));
    }
  }

  static auto splat_terms(const typename M::Word* p) {
    static_assert(form.terms == 1 || L::model.repeat == form.terms,
                  "a broadcast must repeat one step's terms");
    if constexpr (form.terms == L::model.repeat) {
      return L::broadcast(p);
    } else {
      return L::splat(*p);
    }
  }
};

/// Several blocks in a register. For each step, shuffles spread one term of a over its block, and turn b by
/// as much, with zeta b coming in at the end.
template <class M, int Block>
struct RegisterForm {
  using L = typename M::Lane;
  static constexpr BaseForm form = base_form(L::model, Block);
  static constexpr int unit = M::width;
  static constexpr int left_words = form.steps * unit;
  static constexpr int right_words = Block * unit;
  static constexpr int zeta_words = Block == 1 ? 0 : M::field.parts * unit;

  /// For each lane, the lane that holds coefficient `source(i)` of its block, where i is its own; a negative
  /// coefficient comes from the second register, counted from the block's end.
  template <class F>
  static constexpr Indices within_block(F source) {
    const Layout layout(L::model, Geometry{Block}.exchanges(unit));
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
  static void lay_left(const M& m, To to, int, const A& a) {
    for_each_constant<form.steps>([&]<int Step>() {
      if constexpr (form.steps == 1) {
        m.store(to, 0, a);
      } else {
        m.store(to, Step * unit, m.template shuffle<spread(Step)>(a, a));
      }
    });
  }

  template <class To, class B>
  static void lay_right(const M& m, To to, int, const B& b, const typename M::Word* zeta) {
    if constexpr (Block == 1) {
      m.store(to, 0, b);
    } else {
      const auto wrapped = m.multiply(b, Multiplier<L, true>{zeta});
      for_each_constant<Block>([&]<int I>() {
        m.store(to, I * unit, m.template shuffle<turned(I / form.terms, I % form.terms)>(b, wrapped));
      });
    }
  }

  template <class Left, class Right>
  static auto term(const M& m, Left left, Right right, int, int step) {
    if constexpr (form.uses_dot) {
      return m.dot(m.load(left, step * unit), m.load(right, 2 * step * unit),
                   m.load(right, (2 * step + 1) * unit));
    } else {
      return m.product(m.load(left, step * unit), m.load(right, step * unit));
    }
  }
};

/// Works through the data in strips, laying out each right operand once for all rows. `Unscaled` results have
/// the reducer's factor taken out. An output may be the same memory as a left operand of its row.
template <class M, Base Plan, int Rows, bool Unscaled, int Multiple>
struct BaseKernel {
  using Word = typename M::Word;
  using Form =
      std::conditional_t<(Plan.block < M::width), RegisterForm<M, Plan.block>, WindowForm<M, Plan.block>>;
  static constexpr int columns = Plan.columns;
  static constexpr int unit = Form::unit;
  static constexpr int scale = Unscaled ? 0 : M::field.narrow_scale;

  /// Units in a strip, whose length divides `Multiple`. An unaligned load stalls on a fresh store, so windows
  /// are laid out well ahead; and many rows at a stride would crowd one cache set, so each row takes a whole
  /// strip. Otherwise all stays in registers.
  static constexpr int strip = [] {
    if (M::width == 1 || (Form::form.in_register && Rows == 1)) return 1;
    int units = Multiple / unit;
    while (units > 1 && units * unit * columns * int{sizeof(Word)} > 2048)
      units = largest_proper_divisor(units);
    return units;
  }();
  static constexpr bool windows = M::width > 1 && !Form::form.in_register;
  static constexpr int left_words = columns * (windows ? strip : 1) * Form::left_words;
  static constexpr int right_words = columns * strip * Form::right_words;

  template <class Left, class Right, class Target>
  void operator()(const Constants<Word>* constants, const Word* table, std::ptrdiff_t length,
                  const Left* left, const Right* right, Target* const* targets) const {
    const M m(*constants);
    constexpr Range right_range = shrunk(M::field, Right::range, Plan.right_shrinks);
    Scratch<Word, static_cast<unsigned>(left_words), 4096> left_memory{Uninitialized{}};
    Scratch<Word, static_cast<unsigned>(right_words + (strip > 1 || Form::form.uses_dot ? 1 : 0)), 8448>
        right_memory{Uninitialized{}};
    const Buffer<Word, shrunk(M::field, Left::range, Plan.left_shrinks)> a{left_memory.data()};
    const Buffer<Word, window_range(M::field, Plan.block, right_range)> b{right_memory.data()};
    if constexpr (strip > 1 || Form::form.uses_dot) b.data[right_words] = 0;

    const Word* zeta = table + constant<TwiddleWriter::first_zeta(M::field)>;
#pragma GCC unroll 1
    for (std::ptrdiff_t start = 0; start < length; start += strip * unit, zeta += strip * Form::zeta_words) {
      for_each_unit(right, start, [&](const Right* sources, std::ptrdiff_t place, int u) {
        for_each_register([&](int column, int offset) {
          const auto x = m.template shrink<Plan.right_shrinks>(m.load(sources[column], place + offset));
          Form::lay_right(m, at(b, u * columns + column, Form::right_words), offset, x,
                          zeta + u * Form::zeta_words);
        });
      });
#pragma GCC unroll 1
      for (int row = 0; row < Rows; ++row) {
        const Buffer<Target, Plan.output, scale> target{targets[row]};
        const auto lay_left = [&](const Left* sources, std::ptrdiff_t place, int u) {
          for_each_register([&](int column, int offset) {
            const auto x = m.template shrink<Plan.left_shrinks>(m.load(sources[column], place + offset));
            Form::lay_left(m, at(a, (windows ? u * columns : 0) + column, Form::left_words), offset, x);
          });
        };
        if constexpr (windows) for_each_unit(left + row * columns, start, lay_left);
        for_each_unit(left + row * columns, start, [&](const Left* sources, std::ptrdiff_t place, int u) {
          if constexpr (!windows) lay_left(sources, place, u);
          const auto own = at(a, windows ? u * columns : 0, Form::left_words);
          const auto laid = at(b, u * columns, Form::right_words);
          repeat<unit / M::width, unrolled>([&](int i) {
            m.store(target, place + i * M::width, finished(m, total(m, own, laid, i * M::width), table));
          });
        });
      }
    }
  }

  template <class X>
  static auto finished(const M& m, const X& x, const Word* table) {
    if constexpr (X::scale == scale && !Plan.canonical) {
      return x;
    } else if constexpr (X::scale == scale) {
      return m.canonical(x);
    } else if constexpr (M::field.holds(M::field.product(X::range))) {
      return m.canonical(m.multiply(x, Multiplier<typename M::Lane, false, X::scale>{table}));
    } else {
      return finished(m, m.template shrink<1>(x), table);
    }
  }

 private:
  static constexpr int unrolled = M::width == 1 ? 8 : 2;

  template <class B>
  static B at(B buffer, int index, int words) {
    return {buffer.data + index * words};
  }

  /// Shows f a copy of a few pointers, which no store can change and which so stay in registers.
  template <class Source, class F>
  static void for_each_unit(const Source* sources, std::ptrdiff_t start, F f) {
    constexpr int copied = strip > 1 && columns <= 8 ? columns : 0;
    Source copies[8];
    repeat<copied>([&](int column) { copies[column] = sources[column]; });
    repeat<strip, 1>([&](int u) { f(copied > 0 ? copies : sources, start + u * unit, u); });
  }

  template <class F>
  static void for_each_register(F f) {
    repeat<columns, 8>(
        [&](int column) { repeat<unit / M::width, unrolled>([&](int i) { f(column, i * M::width); }); });
  }

  template <class A, class B>
  static auto total(const M& m, A a, B b, int offset) {
    if constexpr (windows) {
      // Broadcasts come from memory, not by shuffles; and an indexed address would cost more in each term.
      a.data = opaque(a.data);
      b.data = opaque(b.data);
    }
    return m.template sum<columns / Plan.chunk_columns>([&](int column_chunk) {
      return m.template sum<Form::form.steps / Plan.chunk_steps>([&](int step_chunk) {
        return m.narrow(m.template wide_sum<Plan.chunk_columns, 7>([&](int c) {
          const int column = column_chunk * Plan.chunk_columns + c;
          return m.template wide_sum<Plan.chunk_steps, 15>([&](int s) {
            return Form::term(m, at(a, column, Form::left_words), at(b, column, Form::right_words), offset,
                              step_chunk * Plan.chunk_steps + s);
          });
        }));
      });
    });
  }
};

NTT_KERNEL_END

template <class M, Geometry G, std::uint64_t Prime, RootChoice Root>
struct BaseTwiddles {
  using Word = typename M::Word;
  static constexpr int words = TwiddleWriter::base_words(M::field, G);
  static constexpr bool compilable = G.block == 1 || G.blocks() <= 4096;

  static constexpr void write(Word* table) {
    const Geometry used = G.block == 1 ? Geometry{.cyclic = true} : G;
    TwiddleWriter(M::field, used, Prime, G.block == 1 ? 1 : Root.find(G.order(), Prime)).write_base(table);
  }
};

NTT_DETAIL_END
