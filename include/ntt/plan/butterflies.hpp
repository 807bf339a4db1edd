// The butterflies of one pass, written out through the excess check.
#pragma once

#include <initializer_list>
#include <utility>

#include "ntt/plan/layout.hpp"
#include "ntt/plan/transform_spec.hpp"

NTT_DETAIL_BEGIN

template <class Record>
class ButterflyWriter {
 public:
  constexpr ButterflyWriter(const ArithmeticModel& model, const TransformSpec& spec, const TileSpec& tile,
                            Record& record)
      : model_(model),
        spec_(spec),
        tile_(tile),
        record_(record),
        builder_(model, spec.policy, record),
        depth_(tile.shape.layers + tile.shape.exchanges),
        outermost_(tile.shape.first_layer == 0),
        innermost_(tile.shape.first_layer + depth_ == spec.factors.layers()) {
    if (depth_ == 0) finish(0, !spec.inverse);
    if (depth_ != 0) subtree(0, 0, tile.shape.registers);
    if (tile.shape.exchanges > 0) record.twiddles.words = round_up(record.twiddles.words, model.vec.width);
  }

  [[nodiscard]] constexpr const Stats& stats() const { return builder_.stats; }
  [[nodiscard]] constexpr const Range& stored(int reg) const { return regs_[reg].range; }

 private:
  /// Layer by layer, so that many butterflies overlap. A vector unit gains more by that than it loses to
  /// spills; on narrow vectors a large tile goes one part at a time.
  constexpr void subtree(int layer, int first, int count) {
    if (count <= model_.vec.tile + 1 || model_.vec.is_vector_unit()) {
      for (int i = layer; i < depth_; ++i) sweep(spec_.inverse ? depth_ - 1 - (i - layer) : i, first, count);
      return;
    }
    const int part = count / radix(layer);
    if (!spec_.inverse) sweep(layer, first, count);
    for (int reg = first; reg < first + count; reg += part) subtree(layer + 1, reg, part);
    if (spec_.inverse) sweep(layer, first, count);
  }

  constexpr void sweep(int layer, int first, int count) {
    const Factorization& factors = spec_.factors;
    const int absolute = tile_.shape.first_layer + layer;
    builder_.layer = spec_.inverse ? factors.layers() - 1 - absolute : absolute;
    layer_ = layer;
    step_ = layer - tile_.shape.layers;
    last_ = layer == (spec_.inverse ? 0 : depth_ - 1);
    // The last layer of a plain inverse carries the scale in its twiddles.
    scaling_ = spec_.scales() && !spec_.twisted && absolute == 0;
    if (absolute < factors.leading_layers()) return sweep_trinomial(first, count / 2);

    const int span = step_ >= 0 ? 2 : factors.node_size(absolute) / tile_.shape.stride;
    const int gap = span / radix(layer);
    Batch batch{};
    for (int node = first; node < first + count; node += span) {
      const int root = spec_.twisted ? idle : node_twiddle(node, 1);
      const int square = radix(layer) == 3 ? node_twiddle(node, 2) : idle;
      for (int reg = node; reg < node + gap; ++reg) {
        if (radix(layer) == 3) {
          butterfly3(reg, gap, root, square);
          finish_butterfly(reg, gap, 3);
          continue;
        }
        batch.reg[batch.count] = reg;
        batch.twiddle[batch.count++] = spec_.twisted ? offset_twiddle(reg, reg == node) : root;
        if (batch.count == batch_size() || reg + gap + 1 == first + count)
          butterflies(std::exchange(batch, {}), gap);
      }
    }
  }

  /// Butterflies of radix 2 that go through each stage together, so that none waits for its own last result.
  struct Batch {
    int reg[max_registers / 2];
    int twiddle[max_registers / 2];
    int count;
  };

  /// An inverse from the standard order starts with two exchanges, and needs more work to overlap them with.
  [[nodiscard]] constexpr int batch_size() const {
    if (!model_.vec.is_vector_unit()) return 1;
    return spec_.inverse && reorders() ? max_registers / 2 : 4;
  }

  constexpr void butterflies(const Batch& batch, int gap) {
    for (int i = 0; i < batch.count; ++i) {
      Ref& u = operand(batch.reg[i]);
      Ref& v = operand(batch.reg[i] + gap);
      if (step_ >= 0 && !spec_.inverse) exchange(step_, step_ + 1, u, v);
      if (spec_.inverse && reorders()) relayout(0, step_ + 1, u, v);
    }
    const bool first = spec_.multiplies_first();
    for (const bool multiplying : {first, !first}) {
      for (int i = 0; i < batch.count; ++i) {
        Ref& u = regs_[batch.reg[i]];
        Ref& v = regs_[batch.reg[i] + gap];
        if (multiplying) {
          v = times(v, batch.twiddle[i]);
        } else {
          if (first && last_) make_room_below_ceiling(u, v);
          const SumAndDifference results = builder_.combine(u, v, true, true);
          u = results.sum;
          v = first || batch.twiddle[i] == idle ? builder_.canonical_if_eager(results.difference)
                                                : results.difference;
        }
      }
    }
    for (int i = 0; i < batch.count; ++i) {
      if (step_ >= 0 && spec_.inverse)
        exchange(step_ + 1, step_, regs_[batch.reg[i]], regs_[batch.reg[i] + gap]);
      finish_butterfly(batch.reg[i], gap, 2);
    }
  }

  constexpr void finish_butterfly(int reg, int gap, int radix) {
    if (last_ && !spec_.inverse && reorders()) {
      complete(reg, true);
      complete(reg + gap, true);
      relayout(step_ + 1, 0, regs_[reg], regs_[reg + gap]);
      store(reg);
      return store(reg + gap);
    }
    for (int i = 0; last_ && i < radix; ++i) finish(reg + i * gap, !spec_.inverse || (scaling_ && i > 0));
  }

  /// One reduction of u may spare one of u + v and one of u - v.
  constexpr void make_room_below_ceiling(Ref& u, const Ref& v) {
    if (spec_.inverse || !innermost_ || u.range.magnitude() + v.range.magnitude() <= spec_.ceiling) return;
    if (model_.reduced(u.range).magnitude() + v.range.magnitude() <= spec_.ceiling)
      builder_.reduce_by_reducer(u);
  }

  /// x^2 - x + 1 has the roots z and 1 - z, so u + v x has the values u + z v and u + v - z v.
  /// Back from the values a and b, with t = (a - b) / (2z - 1), it is 2v = 2t and 2u = a + b - t.
  constexpr void sweep_trinomial(int first, int gap) {
    const int root = twiddle(spec_.inverse ? Twiddle::sixth : Twiddle::node, first, 1, false, spec_.inverse);
    for (int reg = first; reg < first + gap; ++reg) {
      Ref& u = operand(reg);
      Ref& v = operand(reg + gap);
      if (spec_.inverse) {
        const SumAndDifference results = builder_.combine(u, v, true, true);
        Ref t = times(results.difference, root);
        Ref again = t;
        Ref sum = times(results.sum, scale_twiddle());
        u = builder_.canonical_if_eager(builder_.subtract(sum, t));
        v = builder_.add(t, again);
      } else {
        Ref t = times(v, root);
        Ref sum = builder_.add(u, v);
        v = builder_.canonical_if_eager(builder_.subtract(sum, t));
        u = builder_.add(u, t);
      }
      if (last_) finish(reg, true);
      if (last_) finish(reg + gap, true);
    }
  }

  /// With t = omega (b - c), the three values are a + b + c, a - c + t and a - b - t.
  constexpr void butterfly3(int i, int gap, int root, int square) {
    Ref& a = operand(i);
    Ref b = times(operand(i + gap), spec_.inverse ? idle : root);
    Ref c = times(operand(i + 2 * gap), spec_.inverse ? idle : square);
    if (cube_root_ == idle) cube_root_ = twiddle(Twiddle::cube_root, 0, 1, false, false);
    Ref t = times(builder_.subtract(b, c), cube_root_);
    Ref without_c = builder_.canonical_if_eager(builder_.subtract(a, c));
    Ref without_b = builder_.canonical_if_eager(builder_.subtract(a, b));
    Ref both = builder_.add(b, c);
    regs_[i + gap] = times(builder_.add(without_c, t), spec_.inverse ? root : idle);
    regs_[i + 2 * gap] =
        times(builder_.canonical_if_eager(builder_.subtract(without_b, t)), spec_.inverse ? square : idle);
    a = builder_.add(a, both);
  }

  /// An exchange mixes the ranges of two registers, so one that the next sum cannot hold is reduced first.
  constexpr void exchange(int from, int to, Ref& x, Ref& y) {
    const bool reduced_next = spec_.inverse && reduces_all(builder_.layer + 1);
    while (spec_.policy == Policy::lazy && !spec_.multiplies_first() && !reduced_next && !x.range.is_zero()) {
      const Range mixed = hull(x.range, y.range);
      if (builder_.has_room(mixed, mixed)) break;
      if (!builder_.reduce(x.range.magnitude() >= y.range.magnitude() ? x : y)) break;
    }
    relayout(from, to, x, y);
  }

  constexpr void relayout(int from, int to, Ref& x, Ref& y) {
    while (from != to) {
      const int next = next_layout(model_.vec, from, to);
      const Ref first =
          builder_.emit(OpCode::shuffle, x, y, Relayout{from, next, 0}.packed(), hull(x.range, y.range));
      y = builder_.emit(OpCode::shuffle, x, y, Relayout{from, next, 1}.packed(), first.range);
      x = first;
      from = next;
    }
  }

  /// Whether the current layer is the one next to the standard order, and lies within registers.
  [[nodiscard]] constexpr bool reorders() const {
    return spec_.standard_order && step_ >= 0 && layer_ == depth_ - 1;
  }

  /// A register as the current layer takes it. It is loaded when it is first needed.
  constexpr Ref& operand(int reg) {
    Ref& x = regs_[reg];
    if (!loaded_[reg]) {
      loaded_[reg] = true;
      const bool padding =
          !spec_.inverse && outermost_ && reg * tile_.shape.stride + tile_.first_column >= spec_.filled;
      x = builder_.canonical_if_eager(builder_.emit(padding ? OpCode::zero : OpCode::load, {}, {},
                                                    static_cast<std::uint64_t>(reg),
                                                    padding ? Range{} : tile_.input));
      if (reg < tile_.early && spec_.multiplies_first()) builder_.reduce(x);
      if (!spec_.inverse && twists()) x = times(x, twist_twiddle(reg, false));
    }
    if (depth_ != 0 && reduces_all(builder_.layer)) builder_.reduce_by_reducer(x);
    if ((spec_.fold_at >> builder_.layer & 1) != 0) builder_.fold(x);
    return x;
  }

  constexpr void finish(int reg, bool scaled) {
    complete(reg, scaled);
    store(reg);
  }

  /// Does whatever the end of the transform still owes a register.
  constexpr void complete(int reg, bool scaled) {
    Ref& x = depth_ == 0 ? operand(reg) : regs_[reg];
    if (outermost_ && !scaled && !spec_.unscaled)
      x = times(x, twists() ? twist_twiddle(reg, true) : scale_twiddle());
    const bool ends = spec_.inverse ? outermost_ : innermost_;
    if (ends) {
      for (int i = 0; i < spec_.last_folds; ++i) builder_.fold(x, spec_.canonical);
      if (spec_.canonical) builder_.canonicalize(x);
    }
    if (reg < tile_.early && !spec_.multiplies_first()) builder_.reduce(x);
    builder_.reduce_within(x, ends ? smaller(tile_.ceiling, spec_.ceiling) : tile_.ceiling);
  }

  constexpr void store(int reg) {
    builder_.emit(OpCode::store, regs_[reg], regs_[reg], static_cast<std::uint64_t>(reg), regs_[reg].range);
  }

  constexpr int scale_twiddle() {
    if (scale_ == idle) scale_ = twiddle(Twiddle::one, 0, 1, false, true);
    return scale_;
  }

  /// The first factor of a cyclic ring has the root 1.
  constexpr int node_twiddle(int reg, int power) {
    const bool is_one = spec_.factors.is_cyclic() && outermost_ && reg == 0 && step_ < 0;
    return is_one && !scaling_ ? idle : twiddle(Twiddle::node, reg, power, step_ >= 0, scaling_);
  }

  /// The twiddle is 1 throughout the first block of a factor.
  constexpr int offset_twiddle(int reg, bool first_of_node) {
    const int block = spec_.factors.block;
    const bool last_layer = innermost_ && layer_ == depth_ - 1;
    const bool is_one = last_layer || (first_of_node && tile_.shape.stride == block);
    return is_one ? idle : twiddle(Twiddle::offset, reg, 1, block < model_.vec.width, false);
  }

  constexpr int twist_twiddle(int reg, bool scaled) {
    return twiddle(Twiddle::twist, reg, 1, spec_.factors.block < model_.vec.width, scaled);
  }

  constexpr int twiddle(Twiddle::Kind kind, int reg, int power, bool per_lane, bool scaled) {
    const int exchanges = kind == Twiddle::twist || step_ < 0 ? 0 : step_ + 1;
    const bool repeats = kind == Twiddle::node && model_.vec.shuffles_freely;
    const int lanes = !per_lane ? 0 : repeats ? 1 << exchanges : model_.vec.width;
    // Loads stay aligned: one across two cache lines costs double.
    const int position = round_up(record_.twiddles.words, larger(lanes, 1));
    record_.twiddles.words = position + model_.parts * (per_lane ? lanes : model_.vec.repeat);
    return record_.append(Twiddle{kind, reg, layer_, power, lanes, scaled, exchanges, position});
  }

  constexpr Ref times(const Ref& x, int twiddle) {
    return twiddle == idle ? x : builder_.multiply(x, twiddle);
  }
  [[nodiscard]] constexpr int radix(int layer) const {
    return spec_.factors.radix(tile_.shape.first_layer + layer);
  }
  [[nodiscard]] constexpr bool reduces_all(int layer) const { return (tile_.reduce_at >> layer & 1) != 0; }
  [[nodiscard]] constexpr bool twists() const {
    return spec_.twisted && outermost_ && !spec_.factors.is_cyclic();
  }

  static constexpr int idle = -1;  ///< a twiddle of 1, which needs no product

  const ArithmeticModel& model_;
  const TransformSpec& spec_;
  const TileSpec& tile_;
  Record& record_;
  CodeletBuilder<Record> builder_;
  int depth_;
  bool outermost_;
  bool innermost_;

  Ref regs_[max_registers] = {};
  bool loaded_[max_registers] = {};
  int layer_ = 0;
  int step_ = -1;  ///< the current layer's exchange; negative between registers
  bool last_ = false;
  bool scaling_ = false;
  int cube_root_ = idle;
  int scale_ = idle;
};

constexpr Codelet write_codelet(const ArithmeticModel& model, const TransformSpec& spec,
                                const TileSpec& tile) {
  Codelet codelet{};
  codelet.folds = spec.folds(tile.shape);
  const ButterflyWriter<Codelet> writer(model, spec, tile, codelet);
  return codelet;
}

NTT_DETAIL_END
