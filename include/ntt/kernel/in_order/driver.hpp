// Runs the checked steps of kernel/executor.hpp exactly as kernel/in_order/allocation.hpp places them. It
// serves vectors that are `in_order`, where the compiler's own schedule would spill.
#pragma once

#include "ntt/kernel/executor.hpp"
#include "ntt/kernel/in_order/allocation.hpp"
#include "ntt/plan/factorization.hpp"
#include "ntt/plan/tuning.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// The columns of one group. With `Hold` their twiddles wait in spare registers if they fit.
template <class Math, class Body, bool Hold>
class InOrderTile {
  using V = typename Math::Vec;
  using Word = typename Math::Word;
  using Reg = typename Math::Reg;
  static constexpr const Codelet& codelet = Body::codelet;
  static constexpr Allocation plan = allocate_registers(codelet, V::model.tile, V::spares > 0);
  static constexpr int words = codelet.twiddles.words;
  static constexpr int per_register = sizeof(Reg) / sizeof(Word);
  static constexpr bool whole_registers = Math::model.parts % per_register == 0;
  static constexpr bool holds =
      Hold && whole_registers && words / per_register + plan.parked + 4 <= V::spares;

 public:
  explicit InOrderTile(const Word* twiddles) {
    if constexpr (holds) {
      repeat<words / per_register, V::spares>(
          [&](int i) { held_[i] = V::load_spare(twiddles + i * per_register); });
    }
  }

  template <class Source, class Target>
  void run(const Tile<Math, Source, Target>& tile) const {
    static_assert(Proved<Math, Body>::template InMemory<Source, Target>::is_checked);
    Values values;
    values.results[0] = V::splat(0);  // stands in for the operands that a load lacks
    for_each_constant<codelet.op_count>([&]<int Index>() { step<plan.order[Index]>(tile, values); });
  }

 private:
  struct Values {
    Reg results[static_cast<unsigned>(codelet.op_count)];
    typename V::Spare parked[static_cast<unsigned>(codelet.op_count)];
    Word twiddle[static_cast<unsigned>(2 * Math::width)];
  };

  template <int Index, class Source, class Target>
  void step(const Tile<Math, Source, Target>& tile, Values& values) const {
    constexpr Op op = codelet.ops[Index];
    Reg* const results = values.results;
    if constexpr (has_operands(op)) unpark<op.x, Index>(values);
    if constexpr (has_operands(op) && op.y != op.x) unpark<op.y, Index>(values);
    if constexpr (plan.step[Index].fetches && whole_registers) fetch<Index>(tile.twiddles, values.twiddle);

    constexpr bool fetched = op.code == OpCode::multiply && whole_registers;
    constexpr std::uint64_t packed = Proved<Math, Body>::list.step[Index];
    const Tile<Math, Source, Target> own{tile.math, tile.source, tile.target, tile.stride,
                                         fetched ? values.twiddle : tile.twiddles};
    results[Index] = StepsOf<Math, Body>::template run < int{packed & 127},
    Proved<Math, Body>::list.argument[Index],
    (packed & 128) != 0 ? Index : 0 > (own, results[op.x], results[op.y], fetched ? 0 : int{packed >> 32});
    if constexpr (op.code != OpCode::zero) V::in_register(results[Index]);
    if constexpr (plan.step[Index].parked) values.parked[Index] = V::park(results[Index]);
  }

  template <int Operand, int User>
  static void unpark(Values& values) {
    if constexpr (plan.step[Operand].parked && plan.step[Operand].first_use == User) {
      values.results[Operand] = V::template unpark<Reg>(values.parked[Operand]);
    }
  }

  template <int Index>
  void fetch(const Word* twiddles, Word* entry) const {
    constexpr int position = codelet.index_of(Index);
    constexpr int size = Math::model.parts * (codelet.twiddle_of(Index).lanes > 0 ? Math::width : 1);
    repeat<size / per_register>([&](int i) {
      if constexpr (holds) {
        V::store(entry + i * per_register, V::template unpark<Reg>(held_[position / per_register + i]));
      } else {
        V::store(entry + i * per_register, V::in_register(V::load(twiddles + position + i * per_register)));
      }
    });
  }

  typename V::Spare held_[static_cast<unsigned>(holds ? words / per_register + 1 : 1)];
};

/// A pointer that walks through memory, in a spare register if `Parked`. It is hidden from the compiler,
/// which would else keep several pointers for it.
template <class V, class T, bool Parked = true>
class HiddenPointer {
 public:
  explicit HiddenPointer(T* p) { set(p); }

  [[nodiscard]] T* get() const {
    if constexpr (Parked) {
      return V::template unpark<T*>(place_);
    } else {
      return place_;
    }
  }
  void set(T* p) {
    if constexpr (Parked) {
      place_ = V::park(p);
    } else {
      place_ = opaque(p);
    }
  }
  void advance(int count) { set(get() + count); }

 private:
  std::conditional_t<Parked, typename V::Spare, T*> place_;
};

/// Pass P of one direction, over the whole length. Only the first reads `source`; the others work in place.
template <class Math, class Direction, int P, class HeadBody, class RestBody, class Source, class Target>
class InOrderPass {
  using V = typename Math::Vec;
  using Word = typename Math::Word;
  static constexpr PassShape shape = Direction::plan.passes[P].shape;
  static constexpr int head = Direction::spec.head_columns(shape);
  static constexpr int words = Direction::plan.passes[P].twiddle_words;
  static constexpr bool twisted = Direction::spec.twisted;
  static constexpr bool in_place = P > 0 && std::is_same_v<Source, Target>;
  /// Twiddles of one register come as quickly through a spare, which frees the table's pointer.
  static constexpr bool hold = !twisted && (shape.stride > Math::width || Math::model.parts == Math::width);

 public:
  InOrderPass(const Word* twiddles, const Source* source, Target* target)
      : twiddles_(twiddles), source_(source), target_(target) {}

  void run(const Math& math) {
    constexpr bool one_group = shape.group() == Direction::spec.factors.length();
    constexpr int gap = one_group ? 0 : shape.group() - shape.stride;
    const HiddenPointer<V, Target> end(target_.get() + Direction::spec.factors.length());
    do {
      if constexpr (head > 0) columns<HeadBody, head, (head < shape.stride ? 0 : gap)>(math);
      if constexpr (head < shape.stride) columns<RestBody, shape.stride - head, gap>(math);
      if constexpr (!twisted && !one_group) twiddles_.advance(words);
    } while (!one_group && target_.get() != end.get());
  }

 private:
  /// Runs `Count` columns, and then skips `Gap`. Short codelets run several to a turn of the loop.
  template <class Body, int Count, int Gap>
  void columns(const Math& math) {
    constexpr int tiles = Count / Math::width;
    constexpr int most = twisted ? 1 : larger(1, tuning::in_order_steps / Body::codelet.op_count);
    constexpr int unroll = [] {
      int copies = most;
      while (tiles % copies != 0) --copies;
      return copies;
    }();
    if constexpr (unroll == 1 && most > 1 && tiles > 8 * most) {
      // No number of copies divides the columns, so the odd ones go first.
      columns<Body, tiles % most * Math::width, 0>(math);
      return columns<Body, tiles / most * most * Math::width, Gap>(math);
    }
    const Word* twiddles = twiddles_.get();
    const InOrderTile<Math, Body, hold> tile(twiddles);
    const auto turn = [&] {
      repeat<unroll, 128>([&](int i) {
        const Source* from = nullptr;
        if constexpr (in_place) from = target_.get();
        if constexpr (!in_place) from = source_.get();
        tile.run(Tile<Math, Source, Target>{math, from + i * Math::width, target_.get() + i * Math::width,
                                            shape.stride, twiddles});
      });
    };
    if constexpr (unroll == tiles) {
      turn();
      advance(Count + Gap);
    } else {
      const HiddenPointer<V, Target> end(target_.get() + Count);
      do {
        turn();
        advance(unroll * Math::width);
        if constexpr (twisted) twiddles += words;
      } while (target_.get() != end.get());
      if constexpr (Gap != 0) advance(Gap);
    }
  }

  void advance(int count) {
    if constexpr (!in_place) source_.advance(count);
    target_.advance(count);
  }

  HiddenPointer<V, const Word, hold> twiddles_;
  HiddenPointer<V, const Source> source_;
  HiddenPointer<V, Target, false> target_;
};

NTT_KERNEL_END
NTT_DETAIL_END
